import { type Endpoint, type Ir, withSignature } from '@x-cli/ir'
import type { Backends } from '../execute/backends.js'

/** The IR with the parameters that the operator fills made optional, so that no model invents a value for one. */
export async function withFilledOptional(ir: Ir, backends: Backends): Promise<Ir> {
  const changed: [string, Endpoint][] = []
  for (const [id, endpoint] of Object.entries(ir.endpoints)) {
    let { params } = endpoint
    for (const param of endpoint.params) {
      if (!param.required || param.location === 'path' || !(await backends.of(endpoint).fills(endpoint, param)))
        continue
      params = params.map((other) => (other === param ? { ...param, required: false } : other))
    }
    if (params !== endpoint.params) changed.push([id, withSignature({ ...endpoint, params })])
  }
  return changed.length === 0 ? ir : { ...ir, endpoints: { ...ir.endpoints, ...Object.fromEntries(changed) } }
}
