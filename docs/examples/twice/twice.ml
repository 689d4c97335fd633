let twice f x = f (f x)

let add_two x = twice (fun y -> y + 1) x

let[@inline never] triple x = x * 3

let both x = triple (add_two x)
