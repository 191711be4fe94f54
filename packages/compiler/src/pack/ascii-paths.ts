import path from 'node:path'
import { createFileNamer } from '../output/file-names.js'
import type { OutputFile } from '../output-file.js'

/** A page's name in a link's address or label. */
const LINKED_PAGE = /(?<=[[(/])[^\s[\]()/]+\.md(?=[\])#])/g

const isAscii = (text: string): boolean => /^[ -~]*$/.test(text)

/** claude.ai refuses a zip with any other path. Only pages are named after a document's words, and links to them follow. */
export async function withAsciiPaths(files: OutputFile[]): Promise<OutputFile[]> {
  const stems = files.filter((file) => file.path.endsWith('.md')).map((file) => path.posix.basename(file.path, '.md'))
  if (stems.every(isAscii)) return files
  const { default: anyAscii } = await import('any-ascii')
  const nameFile = createFileNamer(stems.filter(isAscii))
  const spelled = (stem: string): string =>
    nameFile(
      anyAscii(stem)
        .toLowerCase()
        .replace(/[^\w-]/g, ''),
    )
  const renamed = new Map(stems.filter((stem) => !isAscii(stem)).map((stem) => [`${stem}.md`, `${spelled(stem)}.md`]))
  const newName = (name: string): string => renamed.get(name) ?? name
  return files.map((file) =>
    file.path.endsWith('.md')
      ? { path: file.path.replace(/[^/]+$/, newName), content: String(file.content).replace(LINKED_PAGE, newName) }
      : file,
  )
}
