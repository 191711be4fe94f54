import type { Catalogue, ServedSkill } from '@x-cli/runtime'
import type { NodeOptions } from '../platform/options.js'
import { openSkill } from '../skill-folder/skill.js'
import { checkOptions } from './check-options.js'
import type { AgenticOptions } from './options.js'

interface Folder<Req> {
  catalogue(request: Req): Promise<Catalogue>
  close(): Promise<void>
}

/** Opens a skill's folder at the first request, which may say where the backend is. */
export function openOnDemand<Req>(
  options: AgenticOptions<Req>,
  backendFor: (first: Req) => Promise<NodeOptions>,
): Folder<Req> {
  checkOptions(options)
  let opening: Promise<ServedSkill> | undefined

  async function open(first: Req): Promise<ServedSkill> {
    try {
      const backend = await backendFor(first)
      return await openSkill(options.skill, { ...catalogueOptions(options), ...backend, watch: true })
    } catch (error) {
      // In dev the server may start before the first build ends, so the next request tries again.
      opening = undefined
      throw error
    }
  }

  return {
    async catalogue(request) {
      opening ??= open(request)
      return (await opening).catalogue
    },
    async close() {
      const skill = await opening?.catch(() => undefined)
      await skill?.close()
    },
  }
}

function catalogueOptions<Req>(options: AgenticOptions<Req>): NodeOptions {
  const { fetch, baseUrl, auth, readOnly, include = [], exclude = [], relates, validate, maxReplyChars } = options
  return {
    fetch,
    baseUrl,
    authFile: auth,
    downloads: false,
    readOnly,
    include: [include].flat(),
    exclude: [exclude].flat(),
    cliTools: options.allowCliTools ?? false,
    relates,
    validate,
    maxReplyChars,
  }
}
