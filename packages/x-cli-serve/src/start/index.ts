// What a loader needs before it has a code cache. Through the main entry, its bundle would hold and run libraries too.
export { cachedScript } from './code-cache.js'
export { SHORT_LIFE_FLAGS } from './v8-flags.js'
