(* Every form that the dumps spell in a way of their own. *)
type point = { x : float; y : float }
type tree = Leaf | Number of int | Empty | Pair of tree * tree
exception Odd of string

let square v = v *. v
let norm p = sqrt (square p.x +. square p.y)
let bracket = function "a(" -> '(' | "b\"" -> '\'' | "c\n(function x" -> ' ' | _ -> ')'
let text () = "one\nPASS: two\n(function three \\"
let sum a = let s = ref 0 in for i = 0 to Array.length a - 1 do s := !s + a.(i) done; !s
let rec count n' = let i = ref 0 in while !i < n' do incr i done; if !i > 9 then count (n' / 2) else !i
let ( +++ ) a b = try a / b with Division_by_zero -> raise (Odd "zero")
let ( // ) a b = a * b
let ( ** ) a b = a - b
let ( .%() ) a i = a.(i)
let ( .%{} ) a i = a.(i + 1)
let ( .%[] ) a i = a.(i + 2)
let rec eval = function Leaf -> 0 | Number n -> n | Empty -> 2 | Pair (a, b) -> eval a +++ eval b
let rec even n = n = 0 || odd (n - 1) and odd n = n <> 0 && even (n - 1)
let tupled (a, b) = (b // a, a ** b, 1.5)
let optional ?(step = 1) n = n + step
let wide n = Int64.add n 3L, Int32.neg 4l, [| 1.; 2. |], lazy (n, 'x')
let adder k = List.map (fun z -> z + k) [ 1; 2 ], List.filter (fun z -> z > k) [ 3 ]
let unrolled n = (count [@unrolled 2]) n + (sum [@inlined never]) [| n |]
let shared a b = match a, b with (Some n, _ | _, Some n) -> n | _ -> 0

module Make (Order : sig val less : int -> int -> bool end) = struct
  let least a b = if Order.less a b then a else b
end
module Numbers = Make (struct let less (a : int) b = a < b end)

class counter = object (self)
  val mutable n = 0
  method step = n <- n + 1
  method twice = self#step; self#step; n
end

let () = print_float (norm { x = 3.; y = 4. }); print_int (Numbers.least (new counter)#twice [| 5; 6; 7 |].%(0))
