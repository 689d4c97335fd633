package price

import "example/tax"

//go:noinline
func Total(count, cents int) int {
	net := count * cents
	return net + tax.On(net)
}
