import type { Ir } from './model.js'

/** Version 2 adds what a runtime must not ignore. Everything in version 1 keeps its meaning. */
export const IR_VERSIONS = [1, 2] as const
export type IrVersion = (typeof IR_VERSIONS)[number]
/** A file that holds an IR of one of those versions with each value stored once: see packed.ts. */
export const PACKED_IR_VERSION = 3
export const LATEST_IR_VERSION = PACKED_IR_VERSION

/** The lowest version that holds the skill, so that an older runtime serves it whole or refuses it. */
export function lowestIrVersion(ir: Ir): IrVersion {
  const tools = [...Object.values(ir.endpoints), ...ir.cli_tools, ...ir.workflows]
  return ir.apis || ir.workflow_only || tools.some((tool) => tool.rules || 'script' in tool) ? 2 : 1
}
