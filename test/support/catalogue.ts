import { serveIr } from '@x-cli/runtime'
import { resolveOptions } from '@x-cli/serve/platform/options'
import { onTestFinished } from 'vitest'

/** An IR's catalogue with Node's platform, for the length of a test. */
export async function serveCatalogue(ir, { ownStore, audit, ...options } = {}) {
  const skill = serveIr(ir, {
    ...(await resolveOptions(options)),
    ...(audit && { audit }),
    ...(ownStore && { store: ownStore }),
  })
  onTestFinished(skill.close)
  return skill.catalogue
}
