import { createHash } from 'node:crypto'

/** Disks allow 255 bytes; this leaves room for an extension and a backup's suffix. */
const MAX_STEM_BYTES = 200
const REFUSED_CHARACTERS = /[/\\:*?"<>|\p{Cc}\p{Cs}]/gu
const DEVICE_NAME = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i

/** Equal for names that Windows or macOS takes for one file. */
export const foldName = (name: string): string => name.normalize('NFC').toUpperCase().toLowerCase()

/** Equal for paths that this system takes for one file. */
export const pathKey = (path: string, platform = process.platform): string =>
  platform === 'win32' || platform === 'darwin' ? foldName(path) : path

/** Whether a relative path stays inside its folder and can exist on every system. */
export function isPortablePath(path: string): boolean {
  const isPortable = (name: string): boolean =>
    /[^. ]$/.test(name) && name.search(REFUSED_CHARACTERS) < 0 && !DEVICE_NAME.test(name)
  return path.split('/').every(isPortable)
}

/** Why these cannot be the files of one folder on every system, if they cannot. */
export function unusablePath(paths: string[]): string | undefined {
  const files = new Set<string>()
  for (const path of paths) {
    if (/^(\/|\.\.(\/|$))/.test(path))
      return `${JSON.stringify(path)} cannot be a file of the output: it lies outside its folder.`
    if (!isPortablePath(path)) return `${JSON.stringify(path)} cannot be a file of the output.`
    const folded = foldName(path)
    if (files.has(folded)) return `Two files of the output are named ${JSON.stringify(path)}.`
    files.add(folded)
  }
  for (const file of files) {
    for (let end = file.indexOf('/'); end >= 0; end = file.indexOf('/', end + 1)) {
      if (files.has(file.slice(0, end))) return `${JSON.stringify(file.slice(0, end))} is both a file and a folder.`
    }
  }
  return undefined
}

/** Gives each text a portable file name, to which an extension is still to be added. No two are alike without case. */
export function createFileNamer(reserved: string[] = []): (text: string) => string {
  const taken = new Set(reserved.map(foldName))
  return (text) => {
    const cleaned = text.replace(REFUSED_CHARACTERS, '_')
    const stem = cleaned === '' || cleaned.startsWith('.') || DEVICE_NAME.test(cleaned) ? `_${cleaned}` : cleaned
    let name = stem
    for (let attempt = 0; taken.has(foldName(name)) || Buffer.byteLength(name) > MAX_STEM_BYTES; attempt++) {
      const suffix = createHash('sha256').update(`${attempt}${text}`).digest('hex').slice(0, 6)
      name = `${firstBytes(stem, MAX_STEM_BYTES - suffix.length - 1)}-${suffix}`
    }
    taken.add(foldName(name))
    return name
  }
}

const firstBytes = (text: string, bytes: number): string =>
  text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read)
