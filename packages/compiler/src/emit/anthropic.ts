import { clip, type Ir, shortNameOf, toolsOf } from '@x-cli/ir'
import type { OutputFile } from '../output-file.js'
import type { Reporter } from '../problems/problem.js'
import type { EmitContext } from './context.js'
import { MAX_DESCRIPTION_CHARS, namePrograms, skillDescription } from './page/frontmatter.js'
import { type Group, groupList, groupsOf } from './page/groups.js'
import { type References, referencePages } from './page/references.js'
import { skillPage, tokensAtMost } from './page/skill.js'
import { blocks, bullets, code, link } from './page/text.js'
import { indexLine } from './page/tool.js'
import { SHELL_CLIENT_PATH, scriptsFolder } from './scripts-folder.js'
import { WORDING } from './wording.js'

/** The promise is 1,500 by a real tokenizer, and this is an estimate. */
const MAX_SKILL_TOKENS = 1400
/** What the rest of the shortest SKILL.md leaves. */
const MAX_DESCRIPTION_TOKENS = 500
/** An upload may hold 200 files, and a few are not reference pages. */
const MAX_REFERENCE_PAGES = 190
const MAX_UPLOAD_MEGABYTES = 30
/** No more lines than this could fit. */
const MAX_TOOLS_LISTED = 100
const INDEX_PATH = 'references/index.md'

export function emitAnthropic(ir: Ir, context: EmitContext): OutputFile[] {
  const words = WORDING[ir.lang]
  const references = referencePages(ir, MAX_REFERENCE_PAGES)
  const files = [...references.pages].map(([name, content]): OutputFile => ({ path: `references/${name}`, content }))
  const pathOf = (group: Group): string => `references/${references.entryOf.get(group)}`
  const linkToIndex = (): string => {
    const list = groupList(ir, (group) => references.entryOf.get(group) ?? '', { described: true })
    files.push({ path: INDEX_PATH, content: `# ${words.tools}\n\n${list}\n` })
    return words.seeIndex(link(words.index, INDEX_PATH), groupsOf(ir).length)
  }
  const skill = skillPage(ir, {
    fields: {
      description: fittedDescription(ir, context),
      compatibility: words.compatibility(ir.domains.length > 0, namePrograms(ir)),
    },
    client: `node ${SHELL_CLIENT_PATH}`,
    indexes: [
      ...(toolsOf(ir).length <= MAX_TOOLS_LISTED ? [() => toolList(ir, references)] : []),
      () => groupList(ir, pathOf, { described: true }),
      () => groupList(ir, pathOf, { described: false }),
      linkToIndex,
    ],
    maxTokens: MAX_SKILL_TOKENS,
  })
  return [{ path: 'SKILL.md', content: skill }, ...files, ...scriptsFolder(ir, context)]
}

export function checkUploadSize(files: OutputFile[], reporter: Reporter): void {
  const megabytes = files.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0) / 1e6
  if (megabytes <= MAX_UPLOAD_MEGABYTES) return
  reporter.warn(
    'too-large-to-upload',
    `The Anthropic skill has ${Math.ceil(megabytes)} MB, and an upload may have ${MAX_UPLOAD_MEGABYTES}. ` +
      'It works from a folder. To upload it, narrow it with include or exclude.',
  )
}

function fittedDescription(ir: Ir, { options, reporter }: EmitContext): string {
  const whole = skillDescription(ir, options.description)
  let fitted = whole
  while (tokensAtMost(fitted) > MAX_DESCRIPTION_TOKENS) fitted = clip(whole, Math.floor(fitted.length * 0.95))
  const asked = options.description?.length ?? 0
  if (asked > MAX_DESCRIPTION_CHARS || (asked > 0 && fitted !== whole)) {
    const limit = `${MAX_DESCRIPTION_CHARS} characters and about ${MAX_DESCRIPTION_TOKENS} tokens`
    reporter.warn('long-description', `The description is cut, since a skill's may have ${limit}.`)
  }
  return fitted
}

function toolList(ir: Ir, { entryOf }: References): string {
  const listOf = (group: Group): string =>
    `${link(group.name, `references/${entryOf.get(group)}`)}\n${bullets(group.tools.map((tool) => indexLine(ir, tool, () => code(shortNameOf(ir, tool)))))}`
  return blocks(...groupsOf(ir).map(listOf))
}
