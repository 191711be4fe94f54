import { mapValues } from '@x-cli/util'
import type { Endpoint, Ir } from './model.js'

type Endpoints<Kind> = { endpoints: Record<string, Kind>; workflow_only?: Record<string, Kind> }

/** Also those that only workflows may call. */
export const mapEndpoints = <From, To, Whole extends Endpoints<From>>(
  { workflow_only, ...ir }: Whole & Endpoints<From>,
  change: (endpoint: From) => To,
): Omit<Whole, keyof Endpoints<From>> & Endpoints<To> =>
  ({
    ...ir,
    endpoints: mapValues(ir.endpoints as Record<string, From>, change),
    ...(workflow_only && { workflow_only: mapValues(workflow_only, change) }),
  }) as Omit<Whole, keyof Endpoints<From>> & Endpoints<To>

/** With its keys in the order of an IR that was read from `ir.json`, so that both give the same JSON. */
export const inStoredOrder = (ir: Ir): Ir =>
  mapEndpoints(ir, ({ input, output, ...endpoint }: Endpoint): Endpoint => ({ ...endpoint, input, output }))
