// Reads the skill in a .zip or an .mcpb. Nothing is unpacked, since an installed copy is made from the IR.
import type { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { descriptionIn } from '@x-cli/compiler'
import { IR_PATH } from '@x-cli/ir'
import { irFrom } from '@x-cli/runtime'
import { decodeTextFile, InputError, messageOf } from '@x-cli/util'
import yauzl, { type Entry, type ZipFile } from 'yauzl'
import type { FoundSkill } from './skill-folders.js'

const MAX_ENTRIES = 5000
const MAX_UNPACKED_MEGABYTES = 250
/** The high half of an entry's attributes is its Unix mode. */
const isLink = ({ externalFileAttributes }: Entry): boolean => ((externalFileAttributes >>> 16) & 0o170000) === 0o120000

export async function readArchive(file: string): Promise<FoundSkill> {
  let zip: ZipFile | undefined
  try {
    zip = await promisify<string, yauzl.Options, ZipFile>(yauzl.open)(file, { autoClose: false })
    return await readSkill(zip, await listEntries(zip))
  } catch (error) {
    throw new InputError(`${file} cannot be installed as a .zip or an .mcpb: ${messageOf(error)}`)
  } finally {
    zip?.close()
  }
}

/** yauzl refuses a path that leaves the folder, and an entry that is larger than it declares. */
async function listEntries(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it has more than ${MAX_ENTRIES} entries.`)
  const entries: Entry[] = []
  await new Promise((resolve, reject) =>
    zip
      .on('entry', (entry) => entries.push(entry))
      .on('end', resolve)
      .on('error', reject),
  )
  const link = entries.find(isLink)
  if (link) throw new Error(`${JSON.stringify(link.fileName)} is a link.`)
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UNPACKED_MEGABYTES * 1e6)
    throw new Error(`it unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB.`)
  return entries
}

async function readSkill(zip: ZipFile, entries: Entry[]): Promise<FoundSkill> {
  const [irEntry, another] = entries.filter(({ fileName }) => `/${fileName}`.endsWith(`/${IR_PATH}`))
  if (!irEntry) throw new Error(`it has no ${IR_PATH}, so x-cli did not make it.`)
  if (another) throw new Error('it holds several skills. Unpack it, and name a folder.')
  const folder = irEntry.fileName.slice(0, -IR_PATH.length)
  const open = promisify<Entry, Readable>(zip.openReadStream.bind(zip))
  const readText = async (name: string): Promise<string | undefined> => {
    const entry = entries.find(({ fileName }) => fileName === folder + name)
    return entry && decodeTextFile(await buffer(await open(entry)))
  }
  const ir = irFrom(JSON.parse((await readText(IR_PATH)) ?? ''), IR_PATH)
  const page = await readText('SKILL.md')
  const description = page ? descriptionIn(page) : JSON.parse((await readText('manifest.json')) ?? '{}').description
  return { ir, description: typeof description === 'string' ? description : undefined, folders: [] }
}
