module Table (table, label) where

import Numeric (showFFloat)

table :: Int -> [(Int, Int)]
table n = go 0
  where
    go i | i > n = []
         | otherwise = (i, n) : go (i + 1)

label :: Double -> String
label x = showFFloat (Just 1) x ""
