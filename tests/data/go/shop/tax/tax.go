package tax

//go:noinline
func On(cents int) int {
	return cents / 5
}
