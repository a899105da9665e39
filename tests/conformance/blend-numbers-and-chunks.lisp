;; Pins: a blend has the weighted mean of numbers and the least dissimilar chunk, and joins memory.
(clear-all)
(require-extra "blending")
(define-model blend-numbers-and-chunks
(sgp :esc t :bll 0.5 :mp 1.5 :tmp 0.7 :lf 0.8 :rt -3 :dat 0.4)
(chunk-type thing size weight shade)
(define-chunks small large pale grey dark)
(add-dm (a isa thing size small weight 2 shade pale) (b isa thing size small weight 3.5 shade dark)
        (c isa thing size large weight 9 shade grey))
(set-base-levels (a 2 -10) (b 2 -8) (c 4 -5))
(set-similarities (small large -0.5) (pale grey -0.3) (grey dark -0.3))
(p ask ?blending> state free buffer empty ==> +blending> size small :do-not-generalize (shade))
(p tell =blending> weight =w shade =s ==> !output! (=w =s))
)
