import { percentDecode, utf8Text } from '@x-cli/util'

/** At four bytes each, these fit every file system's 255. */
const MAX_NAME_CHARACTERS = 60
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i

/** The name that the backend suggests, or the last segment of the path, as one harmless file name. */
export async function downloadName(disposition: string | undefined, target: string, type: string): Promise<string> {
  const suggested = suggestedName(disposition ?? '') ?? percentDecode(target.replace(/\/*(\?.*)?$/, ''))
  const safe = toSafeFileName(suggested)
  if (safe.includes('.') || type === 'application/octet-stream') return safe
  const { mimes } = await import('mrmime')
  const extensions = Object.keys(mimes).filter((extension) => mimes[extension] === type)
  const extension = extensions.find((known) => type.endsWith(`/${known}`)) ?? extensions[0]
  return extension ? `${safe}.${extension}` : safe
}

export function toSafeFileName(suggested: string): string {
  const cleaned = (suggested.split(/[/\\]/).at(-1) as string).replace(/[\p{C}<>:"|?*]/gu, '_')
  // Its end is kept, for the extension. A leading dot would make a file that other programs take for their settings.
  const name =
    [...cleaned]
      .slice(-MAX_NAME_CHARACTERS)
      .join('')
      .replace(/^[-. ]+|[. ]+$/g, '') || 'download'
  return WINDOWS_DEVICE.test(name) ? `_${name}` : name
}

function suggestedName(disposition: string): string | undefined {
  const extended = /filename\*\s*=\s*"?utf-8'[^']*'([^;"]+)/i.exec(disposition)?.[1]
  if (extended) return percentDecode(extended)
  const [, quoted, bare] = /filename\s*=\s*(?:"((?:\\.|[^"\\])+)"|([^;"]+))/i.exec(disposition) ?? []
  const plain = quoted?.replaceAll('\\"', '"') ?? bare
  // Against the standard, backends put UTF-8 here, raw or percent-encoded.
  return plain && percentDecode(utf8Text(Uint8Array.from(plain, (byte) => byte.charCodeAt(0))))
}
