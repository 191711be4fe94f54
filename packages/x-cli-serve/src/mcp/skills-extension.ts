// Offers the skill's pages through io.modelcontextprotocol/skills. They are read when a client first asks.
import type { Resource } from '@modelcontextprotocol/server'
import { DIRECTORY_MIME_TYPE, SkillsExtension, skillEntry } from '@modelcontextprotocol/server/ext/skills'
import type { CallContext, ServedSkill } from '@x-cli/runtime'
import { skillPages } from './skill-pages.js'

const mimeTypeOf = (uri: string): string => (uri.endsWith('.md') ? 'text/markdown' : 'text/plain')
const resourceAt = (uri: string, mimeType = mimeTypeOf(uri)): Resource => ({
  uri,
  name: decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1)),
  mimeType,
})

export function skillsExtension(skill: ServedSkill, caller: CallContext | undefined): SkillsExtension {
  const pages = (): Map<string, string> => skillPages(skill, caller)
  const entry = (): ReturnType<typeof skillEntry> => skillEntry(skill.catalogue.ir.name, Object.fromEntries(pages()))
  const root = (): string => `skill://${skill.catalogue.ir.name}/`
  const uris = (): string[] =>
    [...pages().keys()].map((page) => root() + page.split('/').map(encodeURIComponent).join('/'))

  return new SkillsExtension({
    source: {
      list: async () => ({ skills: [await entry()] }),
      get: async (uri) => (uri === `${root()}SKILL.md` ? entry() : undefined),
      async read(uri) {
        const text = uri.startsWith(root()) ? pages().get(decodeURIComponent(uri.slice(root().length))) : undefined
        return text === undefined ? undefined : { text, mimeType: mimeTypeOf(uri) }
      },
      async listResources() {
        const { uri, frontmatter } = await entry()
        return [{ uri, name: frontmatter.name, description: frontmatter.description, mimeType: mimeTypeOf(uri) }]
      },
      async readDirectory(uri) {
        const resources = childrenOf(uri, uris())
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
