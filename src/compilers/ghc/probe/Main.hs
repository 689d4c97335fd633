-- | Stands in for GHC's @--make@, @-c@ and @-S@, with the plugin linked in. One that @-fplugin@ loaded
-- would enter the interface files, and be linked into the user's program from then on.
--
-- Given anything that it cannot compile, it ends without a word, and irlog runs GHC itself.
module Main (main) where

import Channel
import Compat
import Control.Exception (evaluate, try)
import Control.Monad
import Data.IORef
import Data.List (isPrefixOf, partition)
import Data.Maybe
import qualified GHC
import GHC.HandleEncoding (configureHandleEncoding)
import GHC.IO.Encoding (setForeignEncoding)
import Plugin
import System.Environment (getArgs)
import System.Exit
import System.FilePath (hasExtension, normalise)
import System.IO
import System.Info (arch, os)

type Source = (FilePath, Maybe Phase)

main :: IO ()
main = do
  mapM_ (`hSetBuffering` LineBuffering) [stdout, stderr]
  configureHandleEncoding
  (folders, rest) <- partition ("-B" `isPrefixOf`) <$> getArgs
  let (modes, args) = partition (`elem` ["--make", "-c", "-S"]) rest
      stop | "-S" `elem` modes = Just (As False)
           | "-c" `elem` modes && "--make" `notElem` modes = Just StopLn
           | otherwise = Nothing
  GHC.defaultErrorHandler defaultFatalMessager defaultFlushOut $
    GHC.runGhc (drop 2 <$> listToMaybe (reverse folders)) (run stop (["-no-link" | "-c" `elem` modes] ++ args))

run :: Maybe Phase -> [String] -> GHC.Ghc ()
run stop args = do
  initial <- GHC.getSessionDynFlags
  let defaults = initial {ghcMode = maybe CompManager (const OneShot) stop, ghcLink = LinkBinary, verbosity = 1}
  parsed <- liftIO (try (GHC.parseDynamicFlags defaults (map (mkGeneralLocated "on the commandline") args) >>= evaluate))
  (flags, files, warnings) <- either refused return parsed
  let (sources, objects) = inputs (map (tidy . unLoc) files)
      several = length sources > 1
  when (not (any isHaskellishTarget sources) || any (isPrefixOf "-" . unLoc) files) decline
  when (isJust (outputHi flags) && (isNothing stop || several) || isJust stop && several && isJust (outputFile flags)) decline
  channel <- liftIO connect
  liftIO $ do
    greeting <- newStream channel
    record greeting 'V' (mapM_ (string greeting) [cProjectVersion, arch ++ '-' : os]) >> flush greeting
    unless tracesAreLazy (setForeignEncoding utf8)
  GHC.prettyPrintGhcErrors flags $ GHC.handleSourceError (\problem -> GHC.printException problem >> liftIO exitFailure) $ do
    liftIO (handleFlagWarnings flags warnings)
    _ <- GHC.setSessionDynFlags flags
      { ldInputs = map (FileOption "") objects ++ ldInputs flags
      , parMakeCount = if tracesAreLazy then parMakeCount flags else Just 1
      }
    liftIO $ do
      initUniqSupply (initialUnique flags) (uniqueIncrement flags)
      when (not (null objects) && (isJust stop || isNoLink (ghcLink flags))) $
        hPutStrLn stderr ("Warning: the following files would be used as linker inputs, but linking is not being done: " ++ unwords objects)
    maybe (make channel) (compileEach channel) stop sources
  where
    decline :: GHC.Ghc a
    decline = liftIO exitSuccess
    refused :: GHC.GhcException -> GHC.Ghc a
    refused _ = decline
    tidy path = if "./-" `isPrefixOf` path then path else normalise path

-- | The files to compile, and those for the linker.
inputs :: [String] -> ([Source], [FilePath])
inputs files = ([(file, Nothing) | file <- sources], objects)
  where
    (sources, objects) = partition (\file -> isSourceFilename file || looksLikeModuleName file || not (hasExtension file)) files

-- | Names a module to irlog, which answers: @r@ to record it, @k@ to do so only if GHC compiles it.
ask :: Stream -> ModSummary -> IO Char
ask out summary = do
  record out 'M' $ mapM_ (string out)
    [ moduleNameString (ms_mod_name summary), unitName (ms_mod summary)
    , msObjFilePath summary, msHsFilePath summary, msHiFilePath summary
    ]
  flush out >> answer out

forced :: DynFlags -> DynFlags
forced = (`gopt_set` Opt_ForceRecomp)

compileEach :: Channel -> Phase -> [Source] -> GHC.Ghc ()
compileEach channel stop sources = do
  session <- GHC.getSession
  let flags = hsc_dflags session
  liftIO (oneShot session {hsc_dflags = flags {hooks = (hooks flags) {runPhaseHook = Just hook}}} stop sources)
  where
    hook phase@(RealPhase (Hsc HsSrcFile)) input flags = do
      out <- liftIO (newStream channel)
      watching <- liftIO (watch out (watched channel) (void . ask out) (forced flags))
      setDynFlags watching >> runPhase phase input watching
    hook phase input flags = runPhase phase input flags

make :: Channel -> [Source] -> GHC.Ghc ()
make channel sources = do
  let (haskell, others) = partition isHaskellishTarget sources
  before <- GHC.getSession
  objects <- liftIO (mapM (compileFile before StopLn) others)
  flags <- GHC.getSessionDynFlags
  _ <- GHC.setSessionDynFlags flags {ldInputs = map (FileOption "") objects ++ ldInputs flags}
  GHC.setTargets =<< mapM (uncurry GHC.guessTarget) haskell
  -- GHC 8.10 gives a module's dumps to the session's logger, so that must follow the modules.
  logger <- liftIO (newIORef (log_action flags))
  let follow summary = unless tracesAreLazy (writeIORef logger (log_action (ms_hspp_opts summary)))
  summaries <- liftIO . mapM (prepare follow) . mgModSummaries . snd =<< depanalPartial [] False
  session <- GHC.getSession
  -- Loading takes over these summaries, each with its own flags, unless it is forced to make them anew.
  GHC.setSession session {hsc_mod_graph = mkModuleGraph summaries, hsc_dflags = (gopt_unset (hsc_dflags session) Opt_ForceRecomp) {log_action = loggingTo (readIORef logger)}}
  outcome <- GHC.load GHC.LoadAllTargets
  when (failed outcome) (liftIO exitFailure)
  where
    prepare begin summary
      | ms_hsc_src summary /= HsSrcFile = return summary
      | otherwise = do
          out <- newStream channel
          wish <- ask out summary
          let watching change = watch out (watched channel) begin (change (ms_hspp_opts summary))
          flags <- case wish of
            'r' -> watching forced
            'k' -> watching id
            _ -> return (ms_hspp_opts summary)
          return summary {ms_hspp_opts = flags}
