// Arithmetic functions.
{ include("lib/probe.asl") }
!main.

+!main <-
  .print([math.abs(-2), math.floor(-2.5), math.ceil(-2.5), math.sqrt(2), math.sqrt(-1)]);
  // expect: [2,-3,-2,1.4142135623730951,NaN]
  .print([math.round(2.5), math.round(-2.5), math.round(0.49999999999999994), math.round(0 / 0)]);
  // expect: [3,-2,0,0]
  .print([math.pi, math.e, math.log(math.e), math.log(0)]);
  // expect: [3.141592653589793,2.718281828459045,1,-Infinity]
  .print([math.sin(0), math.cos(0), math.tan(0), math.asin(1), math.acos(1), math.atan(1)]);
  // expect: [0,1,0,1.5707963267948966,0,0.7853981633974483]
  .print([math.min(2, -3), math.max(2, -3), math.min([4, a, 1]), math.max([4, a, 1])]);
  // expect: [-3,2,1,4]
  .print([math.min(1, 0 / 0), math.max(0 / 0, 1), math.max([0 / 0, 1])]);  // expect: [NaN,NaN,1]
  .print([math.sum([]), math.sum([1, a, 2.5]), math.average([1, a, 2]), math.average([])]);
  // expect: [0,3.5,1.5,NaN]
  .print([math.mean([1, 2, 6]), math.median([9, 1, 2]), math.median([4, 1, 2, 3])]);
  // expect: [3,2,2.5]
  .print([math.std_dev([2, 4, a, 9]), math.std_dev([1])]);  // expect: [3.605551275463989,NaN]

  // Where Jason differs, or throws.
  .print(math.max([-3, -1]));  // expect: -1
  !error_of({ _ = math.max([]) });  // expect: wrong_arguments
  !error_of({ _ = math.mean([]) });  // expect: wrong_arguments
  !error_of({ _ = math.median([1, a]) });  // expect: wrong_arguments
  !error_of({ _ = math.sum(1) });  // expect: wrong_arguments
  !error_of({ _ = math.sqrt(a) });  // expect: wrong_arguments
  .stopMAS.
