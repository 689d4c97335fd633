{-# LANGUAGE MagicHash, UnboxedTuples, UnboxedSums, GADTs, DataKinds, KindSignatures, EmptyCase #-}
-- Syntax that a reader of STG dumps could trip over.
module Awkward where

import Control.Exception
import Data.IORef
import Foreign.C.Types
import Foreign.Ptr
import GHC.Exts

foreign import ccall unsafe "sin" sine :: CDouble -> CDouble
foreign import ccall safe "abs" absolute :: CInt -> IO CInt
foreign import ccall "&free" release :: FunPtr (Ptr () -> IO ())

data Never
data Chain a = End | a :+: Chain a deriving (Eq, Ord, Show, Read)
data Tagged (t :: [Bool]) where
  Plain :: Tagged '[]
  Marked :: Int -> Tagged '[ 'True ]

class Shape a where
  area :: a -> Double
  (<+>) :: a -> a -> Double
  x <+> y = area x + area y

instance Shape [a] where area = fromIntegral . length
instance Shape (a, b) where area _ = -1.5e-3

absurd :: Never -> a
absurd never = case never of {}

marks :: Char -> String
marks ';' = "; } in \" \\ -> "
marks '\'' = "of"
marks '"' = ""
marks '[' = ['{', ' ', ']']
marks _ = "é: error: \n"

(.:) :: (c -> d) -> (a -> b -> c) -> a -> b -> d
(f .: g) x y = f (g x y)

pick :: (# Int | Float #) -> (# Int, Float #)
pick (# n | #) = (# n, 1 / 0 #)
pick (# | x #) = (# -1, x #)

ring :: a -> a -> [a]
ring a b = let xs = a : ys; ys = b : xs in xs

count :: IORef Int -> IO ()
count ref = (readIORef ref >>= \n -> writeIORef ref $! n + 1) `catch` \e -> print (e :: IOException)

tag :: Int -> Bool
tag (I# n) = isTrue# (n ># -3#)
