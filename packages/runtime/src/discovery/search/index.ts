export { nounsOf } from './nouns.js'
export { rankTools } from './rank.js'
