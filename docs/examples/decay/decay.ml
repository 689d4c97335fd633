let rec decay steps level =
  if steps = 0 then int_of_float level
  else decay (steps - 1) (level *. 0.5)

let bounds x = (x - 1, x + 1)

let trace (rows : int array array) =
  let sum = ref 0 in
  for i = 0 to Array.length rows - 1 do
    sum := !sum + fst (bounds rows.(i).(i))
  done;
  !sum
