// What the plugin's package uses. It is free of side effects, so a bundle takes only the modules behind the names used.
export { canCreate, type Machine, pathsOf, STATE_VARIABLES, stateFolder, thisMachine } from './files/state-folder.js'
export { namesBelow } from './files/uploads.js'
export { type ByApi, byApi, httpUrl, repeated, wholeNumber } from './flags.js'
export { answerCors, disconnectSignal, listen, readBody, refuseForeign } from './host/exchange.js'
export { timeLimit } from './platform/time-limit.js'
export { locateHelpers } from './process/helpers.js'
export { spawnCommand } from './process/spawn.js'
export { runProgram } from './program.js'
export {
  INSTALLATION_PATH,
  type Installation,
  type InstalledFlags,
  readInstallation,
} from './skill-folder/installation.js'
export { readIr, readIrFile } from './skill-folder/ir-file.js'
export { takeStoreVariable } from './store/location.js'
export { withWorkingFolder } from './upstream/working-folder.js'
