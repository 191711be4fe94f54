// Takes out of a reply what tells a model nothing: empty values, and links that only repeat an id.
import { isRecord, setOwn } from '@x-cli/util'

export interface Trimmed {
  data: unknown
  hadEmpty: boolean
  /** The names of the fields whose links were left out. */
  links: Set<string>
}

/** A record by itself keeps this many such links, since the user may have asked for one. */
const FEW_LINKS = 3
const LINK_NAME = /(url|uri|href|link|^self)$/i
const ID_NAME = /^(id|uuid|pk|key|number|index|iid|name|full_?name|login|username|slug|sha|code)$/i
/** Where a person would go. */
const PAGE_LINK = /^(html|web|browser|view|share|short|perma)|download/i
const ICON_LINK = /avatar/i

export function trim(data: unknown): Trimmed {
  const trimmed: Trimmed = { data, hadEmpty: false, links: new Set() }

  function visit(value: unknown, depth: number, isListed: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => visit(item, depth + 1, true))
    if (!isRecord(value)) return value
    const boilerplate = boilerplateIn(value, depth <= 1 && !isListed)
    const kept: Record<string, unknown> = {}
    for (const [name, field] of Object.entries(value)) {
      // Outside a list, an empty list is often the answer itself.
      if (isEmpty(field) && (isListed || !Array.isArray(field))) trimmed.hadEmpty = true
      else if (boilerplate.includes(name)) trimmed.links.add(name)
      else setOwn(kept, name, visit(field, depth + 1, isListed))
    }
    return kept
  }

  trimmed.data = visit(data, 0, false)
  const isAllGone = isRecord(trimmed.data) && isEmpty(trimmed.data)
  return isAllGone ? { data, hadEmpty: false, links: new Set() } : trimmed
}

const isEmpty = (value: unknown): boolean =>
  value === null || value === '' || ((Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0)

/** A link is boilerplate where the record has an id of its own and the link holds it. Any other link is data. */
function boilerplateIn(record: Record<string, unknown>, isMain: boolean): string[] {
  const ids = Object.entries(record).flatMap(([name, value]) =>
    ID_NAME.test(name) && !isEmpty(value) && typeof value !== 'object' ? [`/${value}/`] : [],
  )
  if (ids.length === 0) return []
  const names = Object.keys(record).filter((name) => {
    const link = record[name]
    if (typeof link !== 'string' || !LINK_NAME.test(name) || !/^https?:\/\/\S+$/.test(link)) return false
    if (ICON_LINK.test(name)) return true
    // A query may be a signature, which nothing else gives.
    const path = `${link.replace(/^\w+:\/\/[^/]*|\{.*/g, '')}/`
    return !path.includes('?') && ids.some((id) => path.includes(id))
  })
  if (!isMain) return names
  return names.length > FEW_LINKS ? names.filter((name) => !PAGE_LINK.test(name) && !ICON_LINK.test(name)) : []
}
