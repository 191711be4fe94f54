import { createHash } from 'node:crypto'
import path from 'node:path'
import type { Ir } from '@x-cli/ir'
import type { ZippableFile } from 'fflate'
import { descriptionIn, skillDescription } from '../emit/page/frontmatter.js'
import type { Format } from '../options.js'
import { AUTH_FILE } from '../output/plan.js'
import { isScript, type OutputFile } from '../output-file.js'
import { withAsciiPaths } from './ascii-paths.js'
import { mcpbManifest } from './mcpb.js'

const WELL_KNOWN = '.well-known/agent-skills'
const INDEX_SCHEMA = 'https://schemas.agentskills.io/discovery/0.2.0/schema.json'
const UNIX_EXECUTABLE = { os: 3, attrs: 0o100755 << 16 }

interface EmittedSkill {
  ir: Ir
  formats: Partial<Record<Format, OutputFile[]>>
}

/**
 * For each skill, `<name>.zip` to upload and a copy for web discovery (from the Anthropic format), and `<name>.mcpb`
 * (from the MCP format); then the discovery index.
 */
export async function packSkills(skills: EmittedSkill[]): Promise<OutputFile[]> {
  const archives: OutputFile[] = []
  const listed: object[] = []
  for (const skill of skills) {
    const { ir, formats } = skill
    const description = descriptionOf(skill)
    if (formats.anthropic) {
      const files = await withAsciiPaths(formats.anthropic)
      // An upload has one folder at its top; discovery wants SKILL.md there.
      archives.push({ path: `${ir.name}.zip`, content: await zip(files, `${ir.name}/`) })
      const content = await zip(files)
      archives.push({ path: `${WELL_KNOWN}/${ir.name}.zip`, content })
      const digest = `sha256:${createHash('sha256').update(content).digest('hex')}`
      listed.push({ name: ir.name, type: 'archive', description, url: `${ir.name}.zip`, digest })
    }
    if (formats.mcp) {
      const manifest = jsonFile('manifest.json', mcpbManifest(ir, description))
      archives.push({ path: `${ir.name}.mcpb`, content: await zip([manifest, ...formats.mcp]) })
    }
  }
  if (listed.length > 0) archives.push(jsonFile(`${WELL_KNOWN}/index.json`, { $schema: INDEX_SCHEMA, skills: listed }))
  return archives
}

const jsonFile = (path: string, data: object): OutputFile => ({ path, content: `${JSON.stringify(data, null, 2)}\n` })

function descriptionOf({ ir, formats }: EmittedSkill): string {
  const page = (formats.anthropic ?? formats.markdown)?.find(({ path }) => path === 'SKILL.md')
  return page ? descriptionIn(String(page.content)) : skillDescription(ir, undefined)
}

/** A zip holds local time with no zone, so a local date gives the same bytes everywhere. */
const fixedTime = (): Date => new Date(1980, 0, 2)

/** The same files always give the same bytes. Credentials are left out, whoever passes them. */
async function zip(files: OutputFile[], folder = ''): Promise<Buffer> {
  const { zipSync } = await import('fflate')
  const entries = files
    .filter((file) => path.posix.basename(file.path).toLowerCase() !== AUTH_FILE)
    .map(({ path: file, content }): [string, ZippableFile] => {
      const bytes = Buffer.from(content)
      return [folder + file, [bytes, isScript(bytes) ? UNIX_EXECUTABLE : {}]]
    })
    .sort(([a], [b]) => (a < b ? -1 : 1))
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: fixedTime() }))
}
