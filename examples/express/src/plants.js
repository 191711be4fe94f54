import { Router } from 'express'

export const plants = Router()
const garden = []

/**
 * @openapi
 * /plants:
 *   get:
 *     operationId: listPlants
 *     summary: List the plants
 *     responses:
 *       200: { description: The plants }
 */
plants.get('/', (_request, response) => response.json(garden))

/**
 * @openapi
 * /plants:
 *   post:
 *     operationId: addPlant
 *     summary: Add a plant
 *     requestBody:
 *       required: true
 *       content:
 *         application/json:
 *           schema: { type: object, required: [name], properties: { name: { type: string } } }
 *     responses:
 *       201: { description: The new plant }
 */
plants.post('/', (request, response) => {
  garden.push({ id: garden.length + 1, name: request.body.name })
  response.status(201).json(garden.at(-1))
})
