;; Pins: a copy inherits no base level that the file sets further down.
(clear-all)
(define-model set-buffer-chunk-before-levels
(sgp :esc t :rt -2)
(chunk-type fact n)
(add-dm (known isa fact n 1))
(set-buffer-chunk 'imaginal 'known)
(set-base-levels (known 2))
(p change =imaginal> n 1 ==> =imaginal> n 2 -imaginal> +retrieval> n 2)
)
