import type { Ir } from '@x-cli/ir'

/** Moves the endpoints that only workflows may call out of the ones that are listed. Domains keep only those. */
export function setWorkflowOnlyApart(ir: Ir): Ir {
  const entries = Object.entries(ir.endpoints)
  const apart = entries.filter(([, { rules }]) => rules?.workflow_only)
  const endpoints = Object.fromEntries(entries.filter(([, { rules }]) => !rules?.workflow_only))
  const domains = ir.domains
    .map((domain) => ({ ...domain, endpoint_ids: domain.endpoint_ids.filter((id) => Object.hasOwn(endpoints, id)) }))
    .filter(({ endpoint_ids }) => endpoint_ids.length > 0)
  return { ...ir, domains, endpoints, ...(apart.length > 0 && { workflow_only: Object.fromEntries(apart) }) }
}
