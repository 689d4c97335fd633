-- | Reports what @-Wall-missed-specialisations@ would print.
module Specialising (specialising) where

import Channel
import Compat
import Control.Monad

-- | GHC's own pass, with the warning on for it alone. The user sees only those that they asked for.
specialising :: DynFlags -> Stream -> CoreToDo
specialising shown out = CoreDoPluginPass "Specialise" $ \guts -> do
  session <- getHscEnv
  let flags = hsc_dflags session
      warnings = [Opt_WarnMissedSpecs, Opt_WarnAllMissedSpecs]
      listening = (wopt_set flags Opt_WarnAllMissedSpecs) {log_action = listen}
      listen _ reason@(Reason warning) | warning `elem` warnings =
        onMessage $ \message passOn -> do
          record out 'X' (string out (dumpText shown {useUnicode = False} message))
          when (wopt warning flags) (passOn (log_action flags flags reason))
      listen _ reason = log_action flags flags reason
      asked = any (`wopt` flags) warnings
  run <- runCoreM session {hsc_dflags = listening} <$> getRuleBase <*> pure 's' <*> getModule
    <*> getVisibleOrphanMods <*> (if asked then getPrintUnqualified else pure alwaysQualify) <*> getSrcSpanM
  liftIO (fst <$> run (specProgram guts))
