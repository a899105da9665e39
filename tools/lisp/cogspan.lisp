;;;; Stands for ACT-R's load file: sbcl --load cogspan.lisp --load experiment.lisp

(require :asdf)
(let ((*standard-output* (make-broadcast-stream))
      (*error-output* (make-broadcast-stream)))
  (asdf:load-system :cffi))

(defpackage :cogspan
  (:use :common-lisp))

(with-compilation-unit ()
  (dolist (part '("values" "session" "commands" "models" "utilities"))
    (load (make-pathname :name part :defaults *load-truename*))))

;; Models are written as if ACT-R had been loaded into their package.
(do-external-symbols (symbol :cogspan)
  (shadowing-import symbol :common-lisp-user))

(dolist (feature '(:act-r :act-r-7 :cogspan))
  (pushnew feature *features*))
