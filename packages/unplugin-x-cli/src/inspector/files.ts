import type { SkillState } from '@x-cli/compiler'
import { InputError, own } from '@x-cli/util'
import type { FileRow, View } from './protocol.js'
import { excerptOf, viewOf } from './view.js'

/** Each format's entry files come before the pages in its folders. */
export function filesOf({ formats }: SkillState): FileRow[] {
  const rows = Object.entries(formats).flatMap(([format, files]) =>
    files.map((file) => ({ format, path: file.path, bytes: Buffer.byteLength(file.content) })),
  )
  const readable = rows.filter((row) => !/^(\.|scripts\/)/.test(row.path))
  return [...readable.filter((row) => !row.path.includes('/')), ...readable.filter((row) => row.path.includes('/'))]
}

/** `name` is the format, a slash, and the file's path. */
export function fileOf({ formats }: SkillState, name: string): Promise<View> {
  const [format = '', ...steps] = name.split('/')
  const file = own(formats, format)?.find((candidate) => candidate.path === steps.join('/'))
  if (!file) throw new InputError(`The latest build has no file "${name}".`)
  return viewOf(excerptOf(name, Buffer.from(file.content).toString()))
}
