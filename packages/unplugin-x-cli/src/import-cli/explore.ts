// Decides which help texts are asked for.
import { InputError } from '@x-cli/util'
import { type Draft, draftTool } from './draft.js'
import type { Layout } from './layout.js'
import type { Help } from './run-help.js'
import { hasSubcommandHelp, readSubcommands, splitUsage } from './subcommands.js'

const MAX_DEPTH = 4
const MAX_RUNS = 300
/** `help` may take the next word for a topic, and the scripts of `completion` are of no use to an agent. */
const SKIPPED = /^(help|completions?)$/

export interface Exploration {
  drafts: Draft[]
  notes: string[]
}

/** Reads the help of the subcommands that are named, or else of the program, and of all that those list. */
export async function explore(
  run: (argv: string[]) => Promise<Help>,
  named: string[][],
  helpWords: string[] | undefined,
): Promise<Exploration> {
  const root = await run(helpWords ?? ['--help'])
  if ('fault' in root) {
    const advice = root.isMissing ? '' : ' If other words print its help, give them with --help-with.'
    throw new InputError(root.fault + advice)
  }
  // `-h` is never tried, since it may mean a host or a halt. Only git needs it: its `--help` opens a manual.
  const isGit = root.layout.parser === 'git' && readSubcommands(root.layout).length > 0
  const help = helpWords ?? [isGit ? '-h' : '--help']
  const found: Exploration = { drafts: [], notes: [] }
  let runs = 0

  async function read(subcommand: string[], parent: Layout): Promise<Help> {
    if (++runs > MAX_RUNS) throw new InputError(`There are over ${MAX_RUNS} subcommands. Name those that you need.`)
    const result = await run([...subcommand, ...help])
    const isInherited = 'layout' in result && result.layout.text === parent.text
    return isInherited ? { fault: `"${subcommand.join(' ')}" has no help of its own.` } : result
  }

  async function visit(subcommand: string[], layout: Layout, description?: string): Promise<void> {
    const add = (part: Layout, words: string[] = []): void => {
      const listedAs = words.length === 0 ? description : undefined
      found.drafts.push(draftTool(part, [...subcommand, ...words], [...subcommand, ...help], listedAs))
    }
    const listed = readSubcommands(layout).filter(({ name }) => !SKIPPED.test(name))
    if (listed.length === 0) {
      for (const [name, part] of splitUsage(layout, subcommand)) add(part, name ? [name] : [])
      return
    }
    // A group that also does work of its own shows a form without `[command]`.
    const usage = layout.usage.filter((form) => !/command|cmd/i.test(form))
    const rows = layout.rows.filter(({ heading }) => !/commands?\b/i.test(heading))
    const hasOwnForm = usage.length > 0 && usage.length < layout.usage.length
    if (hasOwnForm) add({ ...layout, usage, rows })
    if (!hasSubcommandHelp(layout) || subcommand.length >= MAX_DEPTH) {
      found.notes.push('The help does not say that each subcommand has its own. Name those that do, for a tool each.')
      if (!hasOwnForm) add(layout)
      return
    }
    for (const { name, description } of listed) {
      const child = await read([...subcommand, name], layout)
      if ('fault' in child) found.notes.push(`Skipped: ${child.fault}`)
      else await visit([...subcommand, name], child.layout, description)
    }
  }

  if (named.length === 0) await visit([], root.layout)
  for (const subcommand of named) {
    // Outside a repository, only `git remote -h` tells of `git remote add`.
    const asked = isGit ? subcommand.slice(0, 1) : subcommand
    const result = await read(asked, root.layout)
    if ('fault' in result) throw new InputError(result.fault)
    const before = found.drafts.length
    await visit(
      asked,
      result.layout,
      readSubcommands(root.layout).find(({ name }) => name === asked.join(' '))?.description,
    )
    const own = found.drafts
      .splice(before)
      .filter((draft) => subcommand.every((word, at) => draft.subcommand[at] === word))
    if (own.length === 0)
      throw new InputError([`No help of "${subcommand.join(' ')}" was found.`, ...found.notes].join('\n'))
    // A subcommand may be named twice, or together with its group.
    const isNew = ({ subcommand }: Draft): boolean =>
      !found.drafts.some((each) => `${each.subcommand}` === `${subcommand}`)
    found.drafts.push(...own.filter(isNew))
  }
  if (found.drafts.length === 0) throw new InputError(['No subcommand printed a help.', ...found.notes].join('\n'))
  return found
}
