{-# LANGUAGE CPP #-}

-- | Writes a program. An expression comes after its parts, and a type before its parts.
module Snapshot (Previous, snapshot, identity, squeezed) where

import Channel
import Compat
import Control.Exception (evaluate)
import Control.Monad
import qualified Data.ByteString as Bytes
import qualified Data.IntMap.Strict as IntMap

-- | The bytes of each binding of the last program, by its unique.
type Previous = IntMap.IntMap Bytes.ByteString

snapshot :: DynFlags -> Stream -> Previous -> CoreProgram -> IO Previous
snapshot flags out previous = foldM binding IntMap.empty . flattenBinds
  where
    binding written (var, rhs) = record out 'B' $ do
      start <- position out
      identity out var >> name out (qualifier var) >> place out (getSrcSpan var)
      body <- position out
      binder out var >> expression flags out rhs >> byte out '.'
      bytes <- since out start
      let key = getKey (getUnique var)
      kept <- case IntMap.lookup key previous of
        Just old | old == bytes -> old <$ (rewind out body >> byte out '.')
        _ -> evaluate (Bytes.copy bytes)
      return $! IntMap.insert key kept written

unique :: Stream -> Var -> IO ()
unique out var = case unpkUnique (getUnique var) of (letter, n) -> byte out letter >> number out n

identity :: Stream -> Var -> IO ()
identity out var = unique out var >> name out (getOccFS var)

qualifier :: NamedThing a => a -> FastString
qualifier = maybe nilFS (moduleNameFS . moduleName) . nameModule_maybe . getName

place :: Stream -> SrcSpan -> IO ()
#if __GLASGOW_HASKELL__ >= 900
place out (RealSrcSpan real _) = realPlace out real
#else
place out (RealSrcSpan real) = realPlace out real
#endif
place out _ = name out nilFS >> number out 0 >> number out 0

realPlace :: Stream -> RealSrcSpan -> IO ()
realPlace out real =
  name out (srcSpanFile real) >> number out (max 0 (srcSpanStartLine real)) >> number out (max 0 (srcSpanStartCol real))

squeezed :: String -> String
squeezed = unwords . words

binder :: Stream -> Var -> IO ()
binder out var = do
  byte out (if isTyVar var then 'y' else if isJoinId var then 'j' else 'b')
  identity out var
  typeOf out (varType var)

expression :: DynFlags -> Stream -> CoreExpr -> IO ()
expression flags out = go
  where
    go (Var var)
      | isFCallId var = byte out 'l' >> string out (squeezed (getOccString var))
      | isLocalVar var = byte out 'v' >> identity out var
      | otherwise = byte out 'g' >> identity out var >> name out (qualifier var)
    go (Lit literal) = byte out 'l' >> printed literal
    go call@App {} = case collectArgs call of (function, args) -> go function >> mapM_ go args >> counted 'a' args
    go lambda@Lam {} = case collectBinders lambda of (vars, body) -> mapM_ (binder out) vars >> go body >> counted '\\' vars
    go (Let (NonRec var rhs) body) = pair (var, rhs) >> go body >> byte out '='
    go (Let (Rec pairs) body) = mapM_ pair pairs >> go body >> counted 'r' pairs
    go (Case scrutinee var _ alts) = go scrutinee >> binder out var >> mapM_ alternative alts >> counted 'c' alts
    go (Cast body coercion) = go body >> go (Coercion coercion) >> byte out '>'
    go (Tick SourceNote {sourceSpan = real} body) = go body >> byte out 's' >> realPlace out real
    go (Tick tick body) = go body >> byte out 'k' >> printed tick
    go (Type ty) = byte out 't' >> typeOf out ty
    go (Coercion coercion) = byte out '~' >> number out (coercionSize coercion)

    pair (var, rhs) = binder out var >> go rhs
    alternative (con, vars, body) = mapM_ (binder out) vars >> go body >> counted '|' vars >> label con
    label (DataAlt con) = name out (if isBuiltInSyntax (getName con) then nilFS else qualifier con) >> name out (getOccFS con)
    label DEFAULT = name out nilFS >> name out (fsLit "__DEFAULT")
    label (LitAlt literal) = name out nilFS >> name out (fsLit (dumpText flags (ppr literal)))

    counted :: Char -> [a] -> IO ()
    counted tag items = byte out tag >> number out (length items)
    printed :: Outputable a => a -> IO ()
    printed = string out . dumpText flags . ppr

typeOf :: Stream -> Type -> IO ()
typeOf out = go
  where
    go (TyVarTy var) = byte out 'v' >> unique out var
    go (TyConApp con args) = byte out 'c' >> name out (getOccFS con) >> number out (length args) >> mapM_ go args
    go FunTy {ft_af = kind, ft_arg = from, ft_res = to} = byte out (if kind == InvisArg then '=' else '-') >> go from >> go to
    go (AppTy function arg) = byte out 'a' >> go function >> go arg
    go (ForAllTy (Bndr var _) body) = byte out 'f' >> unique out var >> go (varType var) >> go body
    go (CastTy ty coercion) = byte out '+' >> number out (coercionSize coercion) >> go ty
    go (CoercionTy coercion) = byte out '+' >> number out (coercionSize coercion - 1) >> literal "<Co>"
    go ty@LitTy {} = literal (maybe (maybe "" (show . unpackFS) (isStrLitTy ty)) show (isNumLitTy ty))
    literal spelling = byte out 'l' >> string out spelling
