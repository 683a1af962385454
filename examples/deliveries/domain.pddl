; The driver's actions, for `tenet plan`.
(define (domain deliveries)
  (:requirements :typing :action-costs)
  (:types place parcel)
  (:predicates (van ?p - place) (at ?x - parcel ?p - place) (aboard ?x - parcel))
  (:functions (total-cost) (minutes ?from ?to - place))

  (:action drive
    :parameters (?from ?to - place)
    :precondition (van ?from)
    :effect (and (not (van ?from)) (van ?to) (increase (total-cost) (minutes ?from ?to))))
  (:action load
    :parameters (?x - parcel ?p - place)
    :precondition (and (van ?p) (at ?x ?p))
    :effect (and (not (at ?x ?p)) (aboard ?x) (increase (total-cost) 1)))
  (:action unload
    :parameters (?x - parcel ?p - place)
    :precondition (and (van ?p) (aboard ?x))
    :effect (and (not (aboard ?x)) (at ?x ?p) (increase (total-cost) 1))))
