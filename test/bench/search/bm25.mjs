// The yardstick: plain BM25 over each operation's path, name, summary and description, with Porter's stems.
import MiniSearch from 'minisearch'
import { stemmer } from 'stemmer'

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|\p{Script=Han}/gu

/** Gives a function from a query to the endpoints, best first. */
export function plainBm25(ir) {
  const endpoints = Object.values(ir.endpoints)
  const index = new MiniSearch({
    fields: ['text'],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: (word) => stemmer(word.toLowerCase()),
    searchOptions: { bm25: { k: 1.2, b: 0.75, d: 0 } },
  })
  index.addAll(
    endpoints.map(({ method, path, operation_id, summary, description }, id) => ({
      id,
      text: [method, path, operation_id, summary, description].join(' '),
    })),
  )
  // MiniSearch multiplies a score by the number of words that match, which BM25 does not.
  const plain = ({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length })
  return (query) =>
    index
      .search(query)
      .map(plain)
      .sort((a, b) => b.score - a.score)
      .map(({ id }) => endpoints[id])
}
