module Squares (total, scaled) where

total :: Int -> Int
total n = sum (map (\x -> x * x) [1 .. n])

scaled :: [Int] -> [Int]
scaled xs = map (* 3) (map (+ 1) xs)
