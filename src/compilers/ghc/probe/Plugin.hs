-- | The plugin that watches one module. It changes no pass, and takes no uniques.
module Plugin (watch) where

import Channel
import Checks
import Compat
import Control.Monad
import Data.IORef
import Data.List (foldl', isInfixOf, isPrefixOf)
import Snapshot
import Specialising
import System.IO.Unsafe (unsafeInterleaveIO)

data Watcher = Watcher
  { out :: Stream
  , names :: [String]
  , shown :: DynFlags -- ^ for rendering
  , previous :: IORef Previous
  , changed :: IORef Bool -- ^ by the latest iteration of the simplifier
  , entered :: IORef [String] -- ^ the bindings that it began on since the last report, newest first
  , considered :: IORef String -- ^ what it said of the last call that it might inline
  , finished :: IORef Bool
  }

-- | The flags of a module, with all that it takes to report on it. The action gets its summary.
watch :: Stream -> [String] -> (ModSummary -> IO ()) -> DynFlags -> IO DynFlags
watch stream wanted begin flags = do
  watcher <- Watcher stream wanted (plainly flags) <$> newIORef mempty <*> newIORef False <*> newIORef [] <*> newIORef "" <*> newIORef False
  let plugin' = defaultPlugin
        { installCoreToDos = \_ passes -> liftIO (install watcher passes)
        , parsedResultAction = \_ summary parsed -> parsed <$ liftIO (begin summary)
        , pluginRecompile = purePlugin
        }
      colours = gopt Opt_RegsGraph flags || gopt Opt_RegsIterative flags
      dumps = [Opt_D_dump_simpl_iterations, Opt_D_dump_stg_final] ++ [Opt_D_dump_asm_regalloc_stages | colours]
      -- Safe Haskell would otherwise take the module for unsafe.
      safe = if null (pluginModNames flags) then gopt_set flags Opt_PluginTrustworthy else flags
  return (onDumps (shown watcher) {pprCols = 1000} (section watcher) (foldl' dopt_set safe dumps))
    { staticPlugins = [StaticPlugin (PluginWithArgs plugin' [])]
    , hooks = (hooks flags) {runPhaseHook = Just (backend watcher)}
    }

plainly :: DynFlags -> DynFlags
plainly flags = (foldl' gopt_unset (foldl' gopt_set (dopt_unset flags Opt_D_ppr_debug) hidden) needed) {pprCols = 140}
  where
    hidden = [Opt_SuppressIdInfo, Opt_SuppressCoercions, Opt_SuppressUnfoldings, Opt_SuppressVarKinds, Opt_SuppressTypeSignatures]
    needed = [Opt_SuppressUniques, Opt_SuppressModulePrefixes, Opt_SuppressTypeApplications, Opt_SuppressStgExts, Opt_PprCaseAsLet, Opt_PrintUnicodeSyntax]

section :: Watcher -> Dump -> IO ()
section watcher dump
  | begins "Simplifier iteration" = writeIORef (changed watcher) True
  | begins "Final STG" || begins "Build/spill stages" = do
      -- With -dynamic-too the back end runs twice.
      again <- readIORef (finished watcher)
      unless again $ record (out watcher) 'S' (mapM_ (string (out watcher)) [dumpTitle dump, dumpBody dump])
  | otherwise = printAsUsual dump
  where
    begins = (`isPrefixOf` dumpTitle dump)

backend :: Watcher -> PhasePlus -> FilePath -> DynFlags -> CompPipeline (PhasePlus, FilePath)
backend watcher phase@(HscOut _ _ HscRecomp {hscs_guts = guts}) input flags = do
  again <- liftIO (readIORef (finished watcher))
  unless again $ liftIO (program watcher "Tidy Core" (cg_binds guts))
  result <- runPhase phase input flags
  unless again $ liftIO $ do
    writeIORef (finished watcher) True >> writeIORef (previous watcher) mempty
    record (out watcher) 'E' (return ()) >> flush (out watcher)
  return result
backend _ phase input flags = runPhase phase input flags

program :: Watcher -> String -> CoreProgram -> IO ()
program watcher pass binds = do
  before <- readIORef (previous watcher)
  writeIORef (previous watcher) =<< snapshot (shown watcher) (out watcher) before binds
  record (out watcher) 'P' (string (out watcher) pass) >> flush (out watcher)

observe :: (ModGuts -> CoreM ()) -> CoreToDo
observe look = CoreDoPluginPass "irlog" (\guts -> guts <$ look guts)

install :: Watcher -> [CoreToDo] -> IO [CoreToDo]
install watcher passes = (observe start :) <$> go (concatMap flatten passes)
  where
    start guts = liftIO $ do
      describeRules (shown watcher) (out watcher) (ownRules guts)
      program watcher "start" (mg_binds guts)
    flatten (CoreDoPasses inner) = concatMap flatten inner
    flatten CoreDoNothing = []
    flatten pass = [pass]
    go [] = return []
    go (CoreDoSimplify limit mode : rest) | limit > 0 =
      (:) . CoreDoPasses <$> iterations watcher (null [() | CoreDoSimplify {} <- rest]) limit mode <*> go rest
    go (pass@CoreDoRuleCheck {} : rest) = (pass :) <$> go rest
    go (pass : rest) = ([warning pass, observe (liftIO . program watcher (dumpText (shown watcher) (ppr pass)) . mg_binds)] ++) <$> go rest
    -- GHC would not dump a plugin's pass as its own.
    warning CoreDoSpecialising | not (dopt Opt_D_dump_spec (shown watcher)) = specialising (shown watcher) (out watcher)
    warning pass = pass

-- | One run of the simplifier, an iteration at a time. Whether another follows is known only when GHC
-- asks for the rest of the list.
iterations :: Watcher -> Bool -> Int -> SimplMode -> IO [CoreToDo]
iterations watcher isLast limit mode = from 1
  where
    from n = do
      rest <- unsafeInterleaveIO $ do
        more <- readIORef (changed watcher)
        if more && n < limit then from (n + 1) else return []
      return (observe (const (liftIO begin)) : CoreDoSimplify 1 mode {sm_dflags = reporting} : observe (end n) : rest)
    begin = do
      writeIORef (changed watcher) False
      _ <- queuedTraces
      record (out watcher) 'I' $ string (out watcher) (dumpText (shown watcher) (ppr (sm_phase mode))) >> mapM_ (number (out watcher) . max 0) [fromEnum isLast, ufUseThreshold (sm_dflags mode)]
    end n guts = do
      more <- liftIO (readIORef (changed watcher))
      liftIO $ do
        mapM_ traced =<< queuedTraces
        writeIORef (entered watcher) []
        when (isLast || asked) $ callsWithoutUnfolding (out watcher) (mg_binds guts)
        when more $ program watcher ("Simplifier iteration=" ++ show n) (mg_binds guts)
        unless (more && n < limit) $ program watcher "Simplifier" (mg_binds guts)
      when asked $ checkRules (shown watcher) (out watcher) (names watcher) mode guts

    asked = not (null (names watcher))
    verbose = foldl' dopt_set (sm_dflags mode) [Opt_D_verbose_core2core, Opt_D_dump_rule_rewrites, Opt_D_dump_inlinings]
    -- No name begins with a space.
    reporting = (onTraces (shown watcher) traced (onDumps (shown watcher) fired verbose))
      {inlineCheck = Just (if tracesAreLazy || isLast || asked then "" else " ")}

    traced said@('S' : _) = modifyIORef (entered watcher) (said :)
    traced said = do
      writeIORef (considered watcher) said
      when (isLast || asked && any (`isInfixOf` concat (take 2 (lines said))) (names watcher)) $ report 'C' [said]
    -- GHC 8.10 prints an empty dump for each rule that does not fire.
    fired dump = unless (null (dumpBody dump)) $ do
      mapM_ traced =<< queuedTraces
      weighed <- readIORef (considered watcher)
      writeIORef (considered watcher) ""
      let (firing, _) = break (isPrefixOf "Cont:" . dropWhile (== ' ')) (lines (dumpBody dump))
      report 'F' [unlines firing, if "Inlining" `isPrefixOf` dumpBody dump then weighed else ""]
    report tag fields = do
      mapM_ (record (out watcher) 'W' . string (out watcher)) . reverse =<< readIORef (entered watcher)
      writeIORef (entered watcher) []
      record (out watcher) tag (mapM_ (string (out watcher)) fields)
