import { shortHash } from '@x-cli/ir'

const MAX_LENGTH = 64
const SAYS_NOTHING = /^(api-?)?v?[\d-]*$/
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/

/** A name that is valid under the Agent Skills rules, and as a folder on any system. */
export function skillName(title: string): string {
  const plain = title
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
  const words = plain.replace(/claude|anthropic/g, ' ').match(/[a-z0-9]+/g) ?? []
  const name = words.join('-').slice(0, MAX_LENGTH).replace(/-$/, '')
  // Titles in other scripts would all come out as "api" or "v1".
  if (name === '' || (SAYS_NOTHING.test(name) && /\P{ASCII}/u.test(plain))) return `api-${shortHash(title)}`
  return WINDOWS_DEVICE.test(name) ? `${name}-api` : name
}
