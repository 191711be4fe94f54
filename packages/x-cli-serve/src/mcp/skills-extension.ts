// Offers the skill's pages through io.modelcontextprotocol/skills. They are read when a client first asks.
import type { Resource, ServerContext } from '@modelcontextprotocol/server'
import { DIRECTORY_MIME_TYPE, SkillsExtension, skillEntry } from '@modelcontextprotocol/server/ext/skills'
import type { Skill } from '../catalogue/types.js'
import type { Link } from './generation.js'
import { skillPages } from './skill-pages.js'

const mimeTypeOf = (uri: string): string => (uri.endsWith('.md') ? 'text/markdown' : 'text/plain')
const resourceAt = (uri: string, mimeType = mimeTypeOf(uri)): Resource => ({
  uri,
  name: decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1)),
  mimeType,
})

export function skillsExtension(skill: Skill, callerOf: Link['callerOf']): SkillsExtension {
  const pagesFor = ({ mcpReq }: ServerContext): Map<string, string> => skillPages(skill, callerOf?.(mcpReq.id))
  const entryFor = (ctx: ServerContext): ReturnType<typeof skillEntry> =>
    skillEntry(skill.catalogue.ir.name, Object.fromEntries(pagesFor(ctx)))
  const root = (): string => `skill://${skill.catalogue.ir.name}/`
  const urisFor = (ctx: ServerContext): string[] =>
    [...pagesFor(ctx).keys()].map((page) => root() + page.split('/').map(encodeURIComponent).join('/'))

  return new SkillsExtension({
    source: {
      list: async (_, ctx) => ({ skills: [await entryFor(ctx)] }),
      get: async (uri, ctx) => (uri === `${root()}SKILL.md` ? entryFor(ctx) : undefined),
      async read(uri, ctx) {
        const text = uri.startsWith(root())
          ? pagesFor(ctx).get(decodeURIComponent(uri.slice(root().length)))
          : undefined
        return text === undefined ? undefined : { text, mimeType: mimeTypeOf(uri) }
      },
      async listResources(ctx) {
        const { uri, frontmatter } = await entryFor(ctx)
        return [{ uri, name: frontmatter.name, description: frontmatter.description, mimeType: mimeTypeOf(uri) }]
      },
      async readDirectory(uri, _, ctx) {
        const resources = childrenOf(uri, urisFor(ctx))
        return resources.length > 0 ? { resources } : undefined
      },
    },
  })
}

function childrenOf(folder: string, files: string[]): Resource[] {
  const prefix = `${folder}/`
  const inside = files.filter((uri) => uri.startsWith(prefix))
  const children = new Set(inside.map((uri) => prefix + uri.slice(prefix.length).split('/', 1)[0]))
  return [...children].map((uri) => resourceAt(uri, inside.includes(uri) ? undefined : DIRECTORY_MIME_TYPE))
}
