;; Pins: prepare may leave features out, and a later movement needs only those.
(clear-all)
(define-model motor-partial-prepare
(chunk-type task step)
(install-device '("motor" "keyboard"))
(goal-focus (step 1))
(p ready =goal> step 1 ==> =goal> step 2 +manual> cmd prepare style punch hand left)
(p press =goal> step 2 ==> =goal> step 3 +manual> cmd press-key key "f")
(p aim =goal> step 3 ==> =goal> step 4 +manual> cmd prepare style peck-recoil hand left finger index)
(p reach =goal> step 4 ==> -goal> +manual> cmd press-key key "r")
)
