/** One form for all the spellings that some backend takes for one name: `tenantId`, `TENANT_ID`, `X-Tenant-Id`. */
export const foldKey = (name: string): string =>
  /^[a-z\d]*$/i.test(name)
    ? name.toLowerCase()
    : name
        .normalize('NFKC')
        .toLowerCase()
        .replace(/^x-|[^\p{L}\p{N}]/gu, '') || name

/** Whether a key is that name, or begins with it, as `name[0]` and `name.x` do. */
export const spells = (key: string, folded: string): boolean =>
  foldKey(key) === folded || (/[.[]/.test(key) && foldKey(key.split(/[.[\]]/).find(Boolean) ?? '') === folded)
