// The names under which APIs wrap records and page lists. All are folded, as by `foldKey`.
import { foldName } from '../discovery/words.js'

/** Also drops the marks of `$top`, `@odata.count` and `page[size]`. */
export const foldKey = (name: string): string => foldName(name).replace(/[$@[\]]/g, '')

export const WRAPPERS = {
  /** These wrap even beside an `id`, as in Superset's `{id, result}` and TMDB's `{id, page, results}`. */
  sure: ['data', 'result', 'results'],
  /** These hold a record, a list or another wrapper. */
  usual: 'items list records rows content value payload item record entity response embedded hits'.split(' '),
  /** These wrap only a list. */
  ofList: 'values entries entry elements nodes edges objects resources docs pagedata pagelist'.split(' '),
}

/** What a request's body may put around its fields, as JSON:API's `data.attributes` does. */
export const BODY_WRAPPERS = ['data', 'attributes', 'relationships', 'params', 'input']

/** The likeliest first. */
export const WRAPPER_NAMES = Object.values(WRAPPERS).flat()

/** A wrapper's fields that describe the reply, and no record. */
export const ABOUT_THE_REPLY =
  /^(id|code|msg|message|status|success|ok|errors?|meta(data)?|links|header|limit|offset|size|href|hasmore|requestid)$|total|count|pag(e|in)|^next|^prev|cursor/

/** Lists that lie beside a page's items, such as JSON:API's `included` and PageHelper's `navigatepageNums`. */
export const BESIDE_THE_ITEMS =
  /^(errors|warnings|links?|included|includes|facets|aggregations|sorts?|orders?by|schemas|unreachable|.*columns|navigatepagenums)$/

export const PAGING_ARGUMENT_NAMES = {
  cursor:
    /^((next|page|pagination|start|after)?cursor|(next|page|nextpage|continuation|pagination|paging|skip)token|(starting|page)?after|(page)?marker|continue|continuation|bookmark|scrollid)$/,
  page: /^((pagination)?page(number|index|num|no)?|current(page)?)$/,
  offset: /^((page|pagination)?offset|skip(count)?|start(at|index|row|position)|firstresult)$/,
  size: /^((pagination)?(page)?(size|limit)|(items|results)?perpage|pagelen|max(results|resultcount|items|count|records)|count|top|take)$/,
  /** These two page only together, and only if they are no time. */
  looseOffset: /^(start|from|first)$/,
  looseSize: /^(max|rows|length)$/,
}

export const PAGING_REPLY_NAMES = {
  next: /^(odata)?next(page)?(url|uri|link|href|cursor|token|marker|continuationtoken|offset|start|number|recordsurl)?$/,
  /** The way on, under a name without "next". It may be an object, as DynamoDB's `LastEvaluatedKey` is. */
  continuation: /^(endcursor|lastevaluatedkey|(ms)?continuation(token)?|continue|after)$/,
  /** The way on, or only an echo of the argument. */
  token: /^(page|pagination|paging)?(cursor|marker|bookmark|scrollid)$|^(page|pagination|paging)token$/,
  more: /^(has(more|next)(pages?|items|results|data)?|more(results|itemsincollection)?|istruncated)$/,
  incomplete: /^(truncated|incompleteresults)$/,
  last: /^(is)?last(page)?$/,
  total:
    /^(total(count|results|entries|elements|items|size|records?|rows?|hits|num)?|odatacount|recordsfiltered|numfound)$/,
  pageCount: /^(totalpages?|pagecount|pages|lastpage|numpages)$/,
  pageSize: /^((items)?perpage|pagesize|limit|maxresults|pagelen)$/,
  pageNumber: /^((current)?page(number|index|num|no)?|current|number)$/,
  offset: /^(offset|skip|start(at|index)?)$/,
}

/** Looser than the names above, so they count only where those find nothing. */
export const PAGING_ARGUMENT_HINTS = {
  page: /^p$|^(cur|current|req|request)?(page|pg)(no|num|nr|number|idx|index)?$|page(no|num|number|index)$|^(页码|页号|当前页)$/,
  offset:
    /(?<!time|zone|utc|tz|gmt|day|hour)offset$|^skip(ped)?(n|num|rows|records|items|results)$|(limit|pagination|page|row|record|result|item)s?(start|skip)$|^(start|first|begin)(record|row|item|result|pos)|偏移|起始位置/,
  size: /perpage$|page(size|length|limit|rows)$|(record|row)count$|^(result|row|record|query)s?limit$|每页/,
  cursor:
    /(?<!prev|previous|before)(cursor|pagetoken|continuationtoken|nexttoken)$|^(pageinfo|pagekey|(exclusive)?startkey)$|游标/,
}

/** A cursor that may take the last item's id, as Stripe's `starting_after` and OpenStack's `marker` do. */
export const TAKES_LAST_ID = /after$|^marker$|^(after|since|last|from|start|max|before)id$/

/** What a description says that an argument is. The order is that of the test. */
export const PAGING_ARGUMENT_PROSE = {
  offset:
    /\b(number of|how many) (?!pages)(\w+ ){1,3}(to (skip|omit|pass over)|(are|be) skipped)|\bskips? (the first|this many)|\b(start(ing)?|first) (pagination |record |row |item )(index|number|position)|\bstart number of pagination|\b(index|position|offset) of the first (?!page)|跳过.{0,6}[条数个]|偏移量|起始(位置|行|记录|下标)/i,
  size: /\b(number of|how many) (?!the )(\w+ ){1,3}(to (return|fetch|retrieve|list)|returned|(per|in a|on a|on each) page)|\bpage size|每页|返回.{0,4}(条数|数量)/i,
  page: /\bpage (number|index)\b|\b(number|index) of the (results? )?page\b(?! where)|\bwhich page\b|\bpage (of (the )?results )?to (return|fetch|retrieve)|页码|页号|第几页|当前页/i,
  cursor:
    /\b(previous|earlier|prior|preceding|last) (\w+ )?(reply|response|page|call)\b|\bnext (page|batch|set) |\b(pag(ing|ination)|continuation) (token|cursor|key|marker)|游标|上一?[页次].{0,6}(返回|响应|最后)|下一页/i,
}

/** What a description says that a field of the reply is. */
export const PAGING_REPLY_PROSE = {
  next: /\b(next|last|following|subsequent|final) (page|batch|set|request|call)\b|\bare more\b|\bto continue\b|下一?[页次]|最后一页|游标/i,
  more: /\b(are|is|has|have) (more|further|additional|another)\b|\bmore (\w+ )?(are|exist|remain|follow|available)|\b(was|were|is) (truncated|cut)|还有|更多|下一页|截断/i,
  total:
    /\b(total (number|count) of|number of all) (\w+ )?(match|result|item|record|row|hit|entr)|^\W*(匹配|记录|结果)?的?总(条|记录|行)?数\W*$/i,
  gaps: /\bmissing from\b|\b(could not|couldn't|cannot) be (reached|listed|read|searched|queried)|\bunreachable\b|\bnot reachable|\b(results?|list) (is|are|may be) (incomplete|partial)|无法(访问|读取|列出)|不完整|缺失/i,
}

/** These headers belong to one request, and say nothing about which record is meant. */
export const PER_REQUEST = /^(if-|(x-)?(idempotency|request|correlation)-)/i
