/** One form for all the spellings that some backend takes for one name: `tenantId`, `TENANT_ID`, `X-Tenant-Id`. */
export const foldSpelling = (name: string): string =>
  /^[a-z\d]*$/i.test(name)
    ? name.toLowerCase()
    : name
        .normalize('NFKC')
        .toLowerCase()
        .replace(/^x-|[^\p{L}\p{N}]/gu, '') || name

/** The levels of a key: `filter[tenantId][eq]`, `filter.tenantId`, `/owner/tenantId` and Django's `tenant_id__in`. */
export const splitLevels = (key: string): string[] => key.split(/[.[\]/:]|__/).filter(Boolean)

/** Whether a key is the folded name, or begins with it, as `name[0]` and `name.x` do. */
export const spells = (key: string, folded: string): boolean =>
  foldSpelling(key) === folded || foldSpelling(splitLevels(key)[0] ?? '') === folded

/** `tenantIds`, and the operators that Ransack and json-server join to a name. After `log`, `in` would make another word. */
const ID_SUFFIX = /^(s|eq|in|ne|neq|not|noteq|notin|nin|like|pattern|gte?|lte?)$/

/** Between a relation and its id: JSON:API has `tenant.data.id`, and Prisma and Strapi have `tenant.connect.id`. */
const LINK_LEVEL = /^(data|connect)$/

/** Where some of these levels in a row spell the folded name: the levels that follow them. */
export function levelsAfter(levels: string[], folded: string): string[] | undefined {
  const names = levels.map(foldSpelling)
  for (let start = names.length - 1; start >= 0; start--) {
    let [joined, end] = ['', start]
    for (; end < names.length && joined.length < folded.length; end++)
      if (!(LINK_LEVEL.test(names[end] ?? '') && folded === `${joined}id`)) joined += names[end]
    if (joined === folded) return names.slice(end)
    const suffix = folded.endsWith('id') && joined.startsWith(folded) ? joined.slice(folded.length) : ''
    if (ID_SUFFIX.test(suffix)) return [...(suffix === 's' ? [] : [suffix]), ...names.slice(end)]
  }
  return undefined
}
