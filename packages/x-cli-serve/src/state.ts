// What each build needs of this package. The other entries reach the runtime, which a build must not wait for.
export { canCreate, type Machine, pathsOf, STATE_VARIABLES, stateFolder, thisMachine } from './files/state-folder.js'
export {
  INSTALLATION_PATH,
  type Installation,
  type InstalledFlags,
  readInstallation,
} from './skill-folder/installation.js'
