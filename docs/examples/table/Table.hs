-- A list that is built lazily, and a sum that is overloaded.

module Table (table, total) where

table :: Int -> [(Int, Int)]
table n = go 0
  where
    go i | i > n = []
         | otherwise = (i, n) : go (i + 1)

total :: (Ord a, Num a) => [a] -> a
total [] = 0
total (x : xs) = x + maximum (total xs : xs)
