// What the name of a reply's field suggests.

import { foldKey, PAGING_REPLY_NAMES, singular, wordsOf } from '@x-cli/ir'
import { createRecent, mapValues } from '@x-cli/util'

const MAX_REMEMBERED = 2000

// These go by a part of a name. They make a walk go on or stop with an error, and never make it end.
const LEADS_ON = /next|cursor|continu|resum|scroll|bookmark|marker|pag.*(token|key|state)|下一?页|游标/
const LEADS_ELSEWHERE = /prev|before|first|^start|self|current|sync|delta|(count|size|ttl|expir.*)$/
const SAYS_MORE =
  /more|next|truncat|exceed|overflow|remain|capped|limited|limit(hit|reached)|clipped|^(is)?cut|更多|还有|截断/
const SAYS_END =
  /^(is|has|at)?(last|done|end(ed)?|eof|finished|final|completed?|exhausted|nomore)(page|of.*)?$|最后一页/
const SAYS_GAP =
  /unreachable|^(is)?(incomplete|partial)|timedout|^(failed|unavailable|missing|skipped)(location|region|zone|shard|source|node|partition)/
const EXPLAINED =
  /succe|^(is)?(ok|first|empty|cached?|live)|^(can|allow)|sort|order|paged|prev|abled?$|exhaustive|^(code|object|kind|type|status|state|result|query|q|name|title|self|href)$|msg|message|(request|trace|log)id|version|etag|url|link|context|schema/

const REMAINING = /^(items|records|results|rows)?remaining(count|items?(count)?|records|results|rows)?$|^剩余/
const COUNTS = /^(total|nb|num|number|count|found|hit|match|matched)$/
const OF_ITEMS = /^(of|all|overall|full|matching|available|result|item|record|row|entry|element|object|doc|document)$/

const SIGNS = {
  ...PAGING_REPLY_NAMES,
  leadsOn: LEADS_ON,
  leadsElsewhere: LEADS_ELSEWHERE,
  saysMore: SAYS_MORE,
  saysEnd: SAYS_END,
  saysGap: SAYS_GAP,
  explained: EXPLAINED,
  remaining: REMAINING,
}

export type Sign = keyof typeof SIGNS

export interface FieldName {
  /** The key, folded. */
  name: string
  signs: Record<Sign, boolean>
  /** For a count, the words that say of what, unless they mean any item: `order` for `total_order_records`. */
  counted: string[] | undefined
}

const known = createRecent<FieldName>(MAX_REMEMBERED)

/** Every reply is searched for a next page, and an API's replies repeat their keys. */
export const readName = (key: string): FieldName =>
  known(key, () => {
    const name = foldKey(key)
    const words = wordsOf(key).map(singular)
    const others = words.filter((word) => !COUNTS.test(word))
    return {
      name,
      signs: mapValues(SIGNS, (pattern) => pattern.test(name)) as FieldName['signs'],
      counted: others.length < words.length ? others.filter((word) => !OF_ITEMS.test(word)) : undefined,
    }
  })
