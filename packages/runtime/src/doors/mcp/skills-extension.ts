// Offers the skill's pages through io.modelcontextprotocol/skills. They are read when a client first asks.
import type { Resource } from '@modelcontextprotocol/server'
import { DIRECTORY_MIME_TYPE, SkillsExtension, skillEntry } from '@modelcontextprotocol/server/ext/skills'
import type { CallContext } from '../../core/types.js'
import type { McpService } from './service.js'
import { skillPages } from './skill-pages.js'

const mimeTypeOf = (uri: string): string => (uri.endsWith('.md') ? 'text/markdown' : 'text/plain')
const resourceAt = (uri: string, mimeType = mimeTypeOf(uri)): Resource => ({
  uri,
  name: decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1)),
  mimeType,
})

export function skillsExtension(service: McpService, caller: CallContext): SkillsExtension {
  const name = (): string => service.skill.catalogue.ir.name
  const pages = (): Promise<Map<string, string>> => skillPages(service, caller)
  const entry = async (): ReturnType<typeof skillEntry> => skillEntry(name(), Object.fromEntries(await pages()))
  const root = (): string => `skill://${name()}/`
  const uris = async (): Promise<string[]> =>
    [...(await pages()).keys()].map((page) => root() + page.split('/').map(encodeURIComponent).join('/'))

  return new SkillsExtension({
    source: {
      list: async () => ({ skills: [await entry()] }),
      get: async (uri) => (uri === `${root()}SKILL.md` ? entry() : undefined),
      async read(uri) {
        if (!uri.startsWith(root())) return undefined
        const text = (await pages()).get(decodeURIComponent(uri.slice(root().length)))
        return text === undefined ? undefined : { text, mimeType: mimeTypeOf(uri) }
      },
      async listResources() {
        const { uri, frontmatter } = await entry()
        return [{ uri, name: frontmatter.name, description: frontmatter.description, mimeType: mimeTypeOf(uri) }]
      },
      async readDirectory(uri) {
        const resources = childrenOf(uri, await uris())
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
