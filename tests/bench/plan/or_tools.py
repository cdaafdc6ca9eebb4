"""Solves one benchmark instance from standard input with guided local search, and prints its routes."""

import json
import math
import sys

from ortools.constraint_solver import pywrapcp, routing_enums_pb2

problem = json.load(sys.stdin)
orders, vehicles, cells = problem["orders"], problem["vehicles"], problem["durations"]
size = math.isqrt(len(cells))
matrix = [cells[row * size : (row + 1) * size] for row in range(size)]
stops = {order[kind]["place"]: (order, kind) for order in orders for kind in ("pickup", "delivery") if kind in order}

manager = pywrapcp.RoutingIndexManager(size, len(vehicles), 0)
model = pywrapcp.RoutingModel(manager)
model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(matrix))

loads, services = [0] * size, [0] * size
for place, (order, kind) in stops.items():
    loads[place] = -order["amount"][0] if kind == "delivery" and "pickup" in order else order["amount"][0]
    services[place] = order[kind]["service"]
model.AddDimension(model.RegisterUnaryTransitVector(loads), 0, vehicles[0]["capacity"][0], True, "load")

if "shift" in vehicles[0]:
    end = vehicles[0]["shift"][1]
    times = [[services[place] + trip for trip in row] for place, row in enumerate(matrix)]
    model.AddDimension(model.RegisterTransitMatrix(times), end, end, False, "time")
    clock = model.GetDimensionOrDie("time")
    for place, (order, kind) in stops.items():
        clock.CumulVar(manager.NodeToIndex(place)).SetRange(*order[kind]["windows"][0])

pairs = [order for order in orders if "pickup" in order]
for order in pairs:
    pickup, delivery = (manager.NodeToIndex(order[kind]["place"]) for kind in ("pickup", "delivery"))
    model.AddPickupAndDelivery(pickup, delivery)
    model.solver().Add(model.VehicleVar(pickup) == model.VehicleVar(delivery))
    model.solver().Add(clock.CumulVar(pickup) <= clock.CumulVar(delivery))
    # The fleet is tight, so its first plan must be allowed to leave pairs out.
    for index in (pickup, delivery):
        model.AddDisjunction([index], 100 * max(cells))

search = pywrapcp.DefaultRoutingSearchParameters()
first = routing_enums_pb2.FirstSolutionStrategy
search.first_solution_strategy = first.PARALLEL_CHEAPEST_INSERTION if pairs else first.PATH_CHEAPEST_ARC
search.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
search.time_limit.FromMilliseconds(int(problem["seconds"] * 1000))
solution = model.SolveWithParameters(search)

routes = []
for number, vehicle in enumerate(vehicles if solution else []):
    visits, index = [], solution.Value(model.NextVar(model.Start(number)))
    while not model.IsEnd(index):
        order, kind = stops[manager.IndexToNode(index)]
        visits.append({"order": order["id"], "kind": kind})
        index = solution.Value(model.NextVar(index))
    routes.append({"vehicle": vehicle["id"], "visits": visits})
json.dump(routes, sys.stdout)
