-- | Reports on what did not happen: the rules that there are, GHC's own check of a watched rule at
-- each call, and the calls that have no unfolding to consider.
module Checks (ownRules, describeRules, checkRules, callsWithoutUnfolding) where

import Channel
import Compat
import Control.Monad
import Data.List (isPrefixOf)
import Data.Maybe (isNothing)
import Snapshot

-- | Each call of a named function, with its arguments, in reading order.
calls :: CoreExpr -> [(Id, [CoreExpr])]
calls whole = go whole []
  where
    go call@App {} rest = case collectArgsTicks (const True) call of
      (Var function, args, _) -> (function, args) : foldr go rest args
      (function, args, _) -> foldr go rest (function : args)
    go (Var var) rest = (var, []) : rest
    go (Lam _ body) rest = go body rest
    go (Let bind body) rest = foldr go (go body rest) (rhssOfBind bind)
    go (Case scrutinee _ _ alts) rest = foldr go rest (scrutinee : rhssOfAlts alts)
    go (Cast body _) rest = go body rest
    go (Tick _ body) rest = go body rest
    go _ rest = rest

ownRules :: ModGuts -> [CoreRule]
ownRules guts = mg_rules guts ++ concatMap idCoreRules (bindersOfBinds (mg_binds guts))

-- | Sends each rule's name and text, and the functions on its left-hand side, with its head first.
describeRules :: DynFlags -> Stream -> [CoreRule] -> IO ()
describeRules flags out = mapM_ $ \rule -> record out 'D' $ do
  let inner | isBuiltinRule rule = []
            | otherwise = [idName var | (var, _) <- concatMap calls (ru_args rule), var `notElem` ru_bndrs rule]
  name out (ru_name rule)
  string out (if isBuiltinRule rule then "" else dumpText (gopt_set flags Opt_SuppressUniques) (ppr rule))
  string out (unwords (map getOccString (ru_fn rule : inner)))

-- | What @-drule-check@ says of the watched rules, for each call in the program.
checkRules :: DynFlags -> Stream -> [String] -> SimplMode -> ModGuts -> CoreM ()
checkRules flags out names mode guts = do
  imported <- eps_rule_base <$> (liftIO . hscEPS =<< getHscEnv)
  base <- unionRuleBase imported <$> getRuleBase
  known <- RuleEnv (extendRuleBaseList base (mg_rules guts)) <$> getVisibleOrphanMods
  let wanted = map fsLit names
      isWatched = (`elem` wanted) . ru_name
      binders = mkVarEnv [(var, var) | var <- bindersOfBinds (mg_binds guts)]
      rulesOf var = filter isWatched (getRules known (lookupWithDefaultVarEnv binders var var))
  liftIO $ describeRules flags out (filter isWatched (concat (nameEnvElts base) ++ ownRules guts))
  liftIO $ forM_ (filter (not . exprIsTrivial . snd) (flattenBinds (mg_binds guts))) $ \(owner, rhs) ->
    forM_ (calls rhs) $ \(function, args) -> forM_ (rulesOf function) $ \rule -> do
      let call = mkApps (Var function) args
          report = checkOfRules flags (sm_phase mode) (\var -> [rule | var == function]) [NonRec owner call]
          unapplied = if ruleArity rule == 0 then "matches" else "too few arguments"
          verdicts = filter (\line -> any (`isPrefixOf` line) ["Rule \"", "Builtin rule \""]) (lines (dumpText flags {pprCols = 10000} report))
      when (isBuiltinRule rule) (describeRules flags out [rule])
      record out 'A' $ do
        identity out owner >> identity out function >> number out (length args)
        name out (ru_name rule)
        number out (fromEnum (sm_rules mode))
        string out (if isActive (sm_phase mode) (ruleActivation rule) then "" else dumpText flags (ppr (ruleActivation rule)))
        string out (last (unapplied : verdicts))
        string out (take 200 (squeezed (dumpText (gopt_set flags Opt_SuppressUniques) (ppr call))))

-- | GHC traces nothing for these, since it has nothing to weigh.
callsWithoutUnfolding :: Stream -> CoreProgram -> IO ()
callsWithoutUnfolding out program =
  forM_ (flattenBinds program) $ \(owner, rhs) -> forM_ (calls rhs) $ \(used, args) -> do
    let function = lookupWithDefaultVarEnv binders used used
        named = isGlobalId function || function `elemVarEnv` binders
    when (any isValArg args && named && ordinary function && isNothing (template function)) $ record out 'U' $ do
      identity out owner >> identity out function
      byte out (cause function)
  where
    binders = mkVarEnv [(var, var) | var <- bindersOfBinds program]
    ordinary var = not (isImplicitId var || isDFunId var)
    template = maybeUnfoldingTemplate . idUnfolding
    cause var
      | isNeverActive (idInlineActivation var) = 'n'
      | isStrongLoopBreaker (idOccInfo var) = 'l'
      | otherwise = '?'
