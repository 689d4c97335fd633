let cost side = Shapes.Area.square side + Shapes.Border.square side
let () = print_int (cost (Array.length Sys.argv + 2))
