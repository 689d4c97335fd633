{-# LANGUAGE CPP #-}

-- | GHC's library under one name, and all that differs between its versions.
module Compat
  ( module Library
  , Dump (..)
  , dumpText
  , onDumps
  , onTraces
  , onMessage
  , queuedTraces
  , tracesAreLazy
  , checkOfRules
  , unitName
  , loggingTo
  ) where

#if __GLASGOW_HASKELL__ >= 900
import GHC.Core.Opt.Specialise as Library (specProgram)
import GHC.Core.TyCo.Rep as Library (Type (..))
import GHC.Driver.Hooks as Library
import GHC.Driver.Make as Library (depanalPartial)
import GHC.Driver.Phases as Library
import GHC.Driver.Pipeline as Library
import GHC.Plugins as Library hiding (Hsc)
import GHC.Settings.Config as Library (cProjectVersion)
import GHC.Types.Unique as Library (getKey, unpkUnique)
import GHC.Utils.Error (Severity)
import System.IO.Unsafe (unsafePerformIO)
#else
import Config as Library (cProjectVersion)
import Data.List (stripPrefix)
import DriverPhases as Library
import DriverPipeline as Library
import ErrUtils (Severity (..))
import Foreign.C.String (CString)
import Foreign.Marshal.Alloc (free)
import Foreign.Ptr (nullPtr)
import qualified GHC.Foreign
import GHC.IO.Encoding (utf8)
import GhcMake as Library (depanalPartial)
import GhcPlugins as Library hiding (Hsc)
import Hooks as Library
import Specialise as Library (specProgram)
import TyCoRep as Library (Type (..))
import Unique as Library (getKey, unpkUnique)
#endif

-- | Something that GHC was about to print. A firing has no title. Only what is read is rendered.
data Dump = Dump {dumpTitle :: String, dumpBody :: String, printAsUsual :: IO ()}

-- | As GHC's dumps would have it, with every name qualified.
dumpText :: DynFlags -> SDoc -> String

-- | The flags with their dumps handed to a function. The first argument says how to render them.
onDumps :: DynFlags -> (Dump -> IO ()) -> DynFlags -> DynFlags

-- | Likewise for the simplifier's traces, unless this GHC can only queue them.
onTraces :: DynFlags -> (String -> IO ()) -> DynFlags -> DynFlags
queuedTraces :: IO [String]

-- | Whether a trace that is not read costs next to nothing, and modules can be compiled in parallel.
tracesAreLazy :: Bool

-- | The end of a log action. The function gets the message, and a way to hand it to another such end.
onMessage :: (SDoc -> (Logging -> IO ()) -> IO ()) -> Logging

checkOfRules :: DynFlags -> CompilerPhase -> (Id -> [CoreRule]) -> CoreProgram -> SDoc
unitName :: Module -> String

-- | A logger that looks up another for each message.
loggingTo :: IO LogAction -> LogAction

#if __GLASGOW_HASKELL__ >= 900
dumpText flags = renderWithStyle (initSDocContext flags (mkDumpStyle alwaysQualify))

onDumps shown takeDump flags = flags {dump_action = action}
  where
    action now style options title format doc =
      takeDump (Dump title (dumpText shown doc) (dump_action flags now style options title format doc))

onTraces shown takeTrace flags =
  flags {trace_action = \_ title doc rest -> unsafePerformIO (takeTrace (title ++ '\n' : dumpText shown doc)) `seq` rest}

type Logging = Severity -> SrcSpan -> SDoc -> IO ()

onMessage handle severity place doc = handle doc (\next -> next severity place doc)

queuedTraces = return []
tracesAreLazy = True
checkOfRules flags phase = ruleCheckProgram (initRuleOpts flags) phase ""
unitName = unitString . moduleUnit
loggingTo current now reason severity place doc = current >>= \act -> act now reason severity place doc
#else
dumpText flags doc = renderWithStyle flags doc (mkDumpStyle flags alwaysQualify)

onDumps shown takeDump flags = (gopt_unset flags Opt_DumpToFile) {log_action = action}
  where
    action now reason severity place style doc = case (severity, dropWhile null (lines text')) of
      (SevDump, first : rest) | Just title <- stripPrefix bar first ->
        takeDump (Dump (unwords (init (words title))) (unlines rest) usual)
      (SevOutput, _) -> takeDump (Dump "" text' usual)
      _ -> usual
      where
        text' = dumpText shown doc
        usual = log_action flags now reason severity place style doc
    bar = replicate 20 '='

onTraces _ _ = id

type Logging = Severity -> SrcSpan -> PprStyle -> SDoc -> IO ()

onMessage handle severity place style doc = handle doc (\next -> next severity place style doc)

foreign import ccall unsafe "irlog_next_trace" nextTrace :: IO CString

queuedTraces = do
  next <- nextTrace
  if next == nullPtr then return [] else (:) <$> GHC.Foreign.peekCString utf8 next <* free next <*> queuedTraces

tracesAreLazy = False
checkOfRules _ phase = ruleCheckProgram phase ""
unitName = unitIdString . moduleUnitId
loggingTo current now reason severity place style doc = current >>= \act -> act now reason severity place style doc
#endif
