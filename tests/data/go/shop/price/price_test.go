package price

import "testing"

func TestTotal(t *testing.T) {
	if Total(3, 200) != 720 {
		t.Fail()
	}
}
