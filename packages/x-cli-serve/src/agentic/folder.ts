import { type Catalogue, COMMON_SCHEMAS, readCommonOptions, type ServedSkill } from '@x-cli/runtime'
import { GATEWAY_SCHEMAS } from '@x-cli/runtime/gateway'
import { assertOptions, callback, fields, type OptionSchema, text } from '@x-cli/util'
import type { NodeOptions } from '../platform/options.js'
import { openSkill } from '../skill-folder/skill.js'

import type { AgenticOptions } from './options.js'

const SCHEMAS: Record<keyof AgenticOptions<never>, OptionSchema> = {
  ...GATEWAY_SCHEMAS,
  ...COMMON_SCHEMAS,
  skill: text,
  fetch: callback,
  baseUrl: text,
  auth: text,
  caller: callback,
}

interface Folder<Req> {
  catalogue(request: Req): Promise<Catalogue>
  close(): Promise<void>
}

/** Opens a skill's folder at the first request, which may say where the backend is. */
export function openOnDemand<Req>(
  options: AgenticOptions<Req>,
  backendFor: (first: Req) => Promise<NodeOptions>,
): Folder<Req> {
  // A misspelt `readOnly` or `permissions` must not leave everything open.
  assertOptions(fields(SCHEMAS, { required: ['skill'] }), options, 'x-cli-serve')
  let opening: Promise<ServedSkill> | undefined

  async function open(first: Req): Promise<ServedSkill> {
    try {
      const { skill, fetch, baseUrl, auth: authFile, caller, store, journal } = options
      const backend = { fetch, baseUrl, authFile, caller, store, journal, ...(await backendFor(first)) }
      return await openSkill(skill, { ...readCommonOptions(options), ...backend, downloads: false, watch: true })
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
