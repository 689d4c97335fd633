{-# LANGUAGE DataKinds, GADTs, KindSignatures, MagicHash, RankNTypes, TypeFamilies, TypeOperators #-}
{-# LANGUAGE GeneralizedNewtypeDeriving, UnboxedSums, UnboxedTuples #-}

-- As much of Core's syntax as one module can bring out.
module Odd.Syntax where

import Data.IORef
import Data.Proxy
import GHC.Exts
import GHC.TypeLits

data Term a where
  Number :: Int -> Term Int
  Pair :: Term a -> Term b -> Term (a, b)

data a :+: b = a :+: !b deriving (Eq, Show)

newtype Metres = Metres Double deriving (Eq, Num)

newtype Step s a = Step (s -> (# s, a #))

type family Element c where
  Element [a] = a

class Size a where
  size' :: a -> Int

instance Size () where
  size' _ = 0

instance (Size a, Size b) => Size (a, b) where
  size' (a, b) = size' a + size' b

instance Size a => Size [a] where
  size' = sum . map size'

foreign import ccall unsafe "cos" cosine :: Double -> Double

evaluate :: Term a -> a
evaluate (Number n) = n
evaluate (Pair a b) = (evaluate a, evaluate b)

(<+>) :: Step s a -> Step s b -> Step s (a, b)
Step f <+> Step g = Step (\s -> case f s of (# t, a #) -> case g t of (# u, b #) -> (# u, (a, b) #))

choose :: (# Int | Bool #) -> Int
choose (# n | #) = n
choose (# | b #) = fromEnum b

brackets :: Char -> String
brackets '(' = "]} of \" ;"
brackets '\'' = "-- [größe"
brackets '"' = "\\"
brackets ' ' = symbolVal (Proxy :: Proxy "a ) b")
brackets _ = ""

get_first :: [a] -> Element [a]
get_first = head

count :: (forall a. [a] -> Int) -> IORef Int -> IO Integer
count measure total = do
  modifyIORef' total (+ measure "ab")
  (\n -> toInteger n * (-100000000000000000000)) <$> readIORef total

parity :: Int -> Bool
parity (I# n) = even' (I# (n +# -1#))
  where
    even' 0 = True
    even' k = odd' (k - 1)
    odd' 0 = False
    odd' k = {-# SCC "odd" #-} even' (k - 1)
