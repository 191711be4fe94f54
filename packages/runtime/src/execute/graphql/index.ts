export { selectInItems, walkPages } from './pages.js'
export { prepareQuery } from './query.js'
