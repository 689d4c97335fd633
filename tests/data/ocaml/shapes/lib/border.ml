let square side = 4 * side
