export { createTreeKiller, USES_GROUPS } from './tree.js'
