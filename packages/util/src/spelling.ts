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

/** Whether some levels in a row spell the folded name, as `filter[tenantId]` and `filter.tenant.id` spell `tenantid`. */
export function mentions(key: string, folded: string): boolean {
  const levels = splitLevels(key).map(foldSpelling)
  const startsAt = (start: number): boolean => {
    let joined = ''
    for (let at = start; at < levels.length && joined.length < folded.length; at++) joined += levels[at]
    return joined === folded
  }
  return levels.some((_, start) => startsAt(start)) || foldSpelling(key) === folded
}
