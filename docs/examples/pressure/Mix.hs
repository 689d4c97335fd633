module Mix (mix, adders) where

import Data.Bits

mix :: Int -> Int
mix n = go n 1 2 3 4 5 6 7 8 9 10 11
  where
    go :: Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int -> Int
    go 0 a b c d e f g h i j k = a + b + c + d + e + f + g + h + i + j + k
    go m a b c d e f g h i j k =
      go (m - 1) (a + c) (xor b d) (c + e) (xor d f) (e + g) (xor f h) (g + i) (xor h j) (i + k) (xor j a) (k + b)

adders :: Int -> Int -> [Int -> Int]
adders a b = [\x -> x + a, \x -> x * b + a]
